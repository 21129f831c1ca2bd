"""Directors and referees, and the erasure of a player's details."""
