"""The loops that live many lives: to find one, or to count them."""
