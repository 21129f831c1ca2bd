"""Who is who in a season. `gathering.register_of` answers, and `decisions` holds the doors that correct it."""
