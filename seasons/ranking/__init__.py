"""A season's ranking. Only `event_reading` and `current` ask the database; the rest works on frozen values."""
