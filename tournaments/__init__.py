"""Tournaments, teams, rounds, matches, roles and the log; pairing."""
