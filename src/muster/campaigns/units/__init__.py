"""Whole units: laying out an organisation and filling its posts."""
