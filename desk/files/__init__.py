"""Rosters, score sheets, downloads, archives and backups."""
