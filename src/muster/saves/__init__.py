"""The JSON save format: reading, safe writing and verifying."""
