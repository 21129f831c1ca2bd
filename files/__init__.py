"""Rosters, score sheets, workbooks and archives, in and out."""
