"""Games and their hands."""
