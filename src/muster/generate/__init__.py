"""Making people: rolling, playing, replaying and verifying them."""
