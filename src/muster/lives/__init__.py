"""A lived life as users hold it: its record, its name, and its replay."""
