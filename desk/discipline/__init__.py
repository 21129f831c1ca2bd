"""Suspensions, and the line-up that the desk gives for a match."""
