"""Names, looks, kit and biographies. They use none of a life's dice."""
