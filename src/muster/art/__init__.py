"""Our own insignia, ribbons and marks."""
