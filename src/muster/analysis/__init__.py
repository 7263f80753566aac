"""What many lives show: odds, comparisons, plans and advice."""
