"""Keeps a crowd of visitors out of the way of pads, seats and the desk. See docs/crowds.md."""
