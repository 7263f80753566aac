"""The commands. `cli/main.py` says which module has each."""
