"""Starts the server, puts the app together, and reports on its health."""
