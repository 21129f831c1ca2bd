"""What a laptop does that a server does not: let phones in, keep a second copy, and restore from a page."""
