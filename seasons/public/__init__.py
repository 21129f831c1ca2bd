"""What a season shows: its events, its ranking and its people, as pages, calls, a print and files."""
