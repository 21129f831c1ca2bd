"""Plumbing that knows nothing of dominoes."""
