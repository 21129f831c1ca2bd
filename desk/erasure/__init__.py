"""Erases a player's personal details."""
