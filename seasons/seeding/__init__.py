"""Sets a tournament's seeds from a season's ranking."""
