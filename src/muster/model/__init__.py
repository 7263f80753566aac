"""The types that users receive. They are also the save format, and its JSON Schema comes from them."""
