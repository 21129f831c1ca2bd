DESK = "desk/<slug:slug>/"
API = "api/v1/tournaments/<slug:slug>/"
