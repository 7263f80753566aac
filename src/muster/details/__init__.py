"""Names, looks, kit and biographies. They sit beside a life, and use none of its dice."""
