"""Running people through a campaign: years, edits and moves, each a pure function from record to record."""
