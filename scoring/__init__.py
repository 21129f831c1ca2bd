"""Standings and tie-breaks, and the public pages that show them."""
