"""The web app. It keeps no state, and holds no rules: a route reads its address and calls the library."""
