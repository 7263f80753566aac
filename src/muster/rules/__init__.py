"""The rule sheets as TOML, and reading and checking them with house rules laid over."""
