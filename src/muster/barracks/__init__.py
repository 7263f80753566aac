"""The barracks: a folder of ordinary saves, with its listing, its backup and its house rules."""
