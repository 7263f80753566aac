"""The steps of build_site.py, and the shell that runs the web app in a browser."""
