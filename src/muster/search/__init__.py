"""Reading a want, and rolling a soldier to order."""
