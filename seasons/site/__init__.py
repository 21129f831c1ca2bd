"""A season's public pages, and its tournaments', as a static site."""
