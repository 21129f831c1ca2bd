"""Writes a tournament's tables as CSV files and as a workbook."""
