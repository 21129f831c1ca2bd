"""Takes entries from another of the director's tournaments."""
