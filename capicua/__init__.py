"""The site: settings, routes, the server and the command line."""

__version__ = "0.2.0"
