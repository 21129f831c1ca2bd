"""The REST calls of the desk."""
