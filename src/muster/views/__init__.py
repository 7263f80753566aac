"""What there is to say of a soldier, a unit or a table, before any format lays it out."""
