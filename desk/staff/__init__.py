"""A tournament's directors and referees."""
