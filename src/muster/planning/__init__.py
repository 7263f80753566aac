"""The best way to a goal: learning it, measuring it, and saying it."""
