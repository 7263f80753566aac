"""What Muster hands out. These types are also the save format, and its JSON Schema comes from them."""
