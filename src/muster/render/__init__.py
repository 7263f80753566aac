"""One view of a soldier or a unit, and a small module or template for each output format."""
