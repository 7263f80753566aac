"""Units, and what happens to people once they are made."""
