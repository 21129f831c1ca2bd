"""How the addresses of a season begin."""

PUBLIC = "s/<slug:season>/"
DESK = "seasons/<slug:season>/"
API = "api/v1/seasons/<slug:season>/"
