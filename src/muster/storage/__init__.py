"""Files: saves, their undo history, and the barracks."""
