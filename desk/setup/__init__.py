"""A tournament from its making to its end: settings, and what a change of them does."""
