"""The site: settings, routes, the server and the command line."""
