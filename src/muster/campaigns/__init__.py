"""Campaigns: raising units, and all that happens to people once they are made."""
