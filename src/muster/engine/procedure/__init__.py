"""The procedure, one file a phase, in the order of the sheet. `life.py` runs them."""
