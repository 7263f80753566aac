"""The tables of both games as TOML, and the reading of them with house rules laid over."""
