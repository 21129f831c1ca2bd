"""Sets the teams that `files.reading` has read beside those that are stored, and stores them."""

from files.rosters.arrivals import Arrival
from files.rosters.previewing import preview_roster
from files.rosters.storing import fewer_pairs, store_roster, store_smaller_teams

__all__ = ["Arrival", "fewer_pairs", "preview_roster", "store_roster", "store_smaller_teams"]
