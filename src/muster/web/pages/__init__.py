"""One module for each page: its query, its result, and its routes, on a blueprint named `routes`."""
