"""Odds, plans and advice, in words and charts."""
