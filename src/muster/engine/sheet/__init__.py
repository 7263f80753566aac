"""The sheet's tables, in the form that the rules read. The rulebook fills them from TOML."""
