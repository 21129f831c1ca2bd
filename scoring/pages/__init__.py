"""The public pages of a tournament. The desk shows rounds and games from the same contexts."""

from scoring.pages.rounds_and_games import game_context

__all__ = ["game_context"]
