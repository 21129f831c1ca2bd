"""The log and a game's history, in words."""
