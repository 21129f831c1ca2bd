"""People across events: a season, its register and its ranking."""
