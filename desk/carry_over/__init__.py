"""Takes entries, or seeds, from another of the director's tournaments."""
