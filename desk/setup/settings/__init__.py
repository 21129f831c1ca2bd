"""A tournament's settings. `declared.py` says all about each; the form, the API and the doors follow from it."""
