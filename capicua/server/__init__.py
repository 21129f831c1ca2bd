"""Runs the site: the handler, the dispatcher, the static files, and a server's cluster of processes."""
