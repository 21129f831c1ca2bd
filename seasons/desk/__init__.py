"""The director's work on a season: its doors, and beside them its pages and its API calls."""
