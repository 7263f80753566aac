"""The procedure, one file a phase, in the order of the sheet. `whole_life.py` runs them."""
