"""Seeded random numbers, and the dice drawn from them."""
