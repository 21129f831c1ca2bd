"""Builds the Windows installer, and tries it in Wine. None of this is part of the program."""
