"""The language of wants and of DMs: its words, its grammar, and what a want allows."""
