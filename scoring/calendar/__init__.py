"""A season as dates and venues: its fixtures, what is pending, what clashes, and each team's feed."""
