"""Handling people's words: quoting them, matching names and laying out lines."""
