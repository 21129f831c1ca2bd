"""A season as one zip file, out and in: `season.json`, and each event as a tournament's own archive."""
