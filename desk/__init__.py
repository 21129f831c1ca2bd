"""The director's work on one tournament."""
