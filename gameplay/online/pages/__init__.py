"""The pages of games on screen."""
