"""Many whole lives, over many cores, and the report on them."""
