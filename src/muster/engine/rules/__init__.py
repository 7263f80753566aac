"""The procedure, one file a phase, in the order of the sheet. `career.py` runs them."""
