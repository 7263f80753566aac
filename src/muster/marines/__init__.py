"""The Marine rank roll and its exact odds."""
