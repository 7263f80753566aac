"""The web app. It holds no rules: a page reads its query, calls the library, and fills its template."""
