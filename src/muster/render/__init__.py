"""What there is to say of a person, a unit or a report, and the formats that print it."""
