"""The referee's pad."""
