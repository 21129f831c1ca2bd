"""The REST calls for games on screen."""
