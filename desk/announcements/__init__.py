"""A director's word to the hall, on the projector and the public pages."""
