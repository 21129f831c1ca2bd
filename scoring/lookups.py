"""Finds on a scoreboard what an address names."""

from typing import TypeVar

from django.http import Http404

from scoring.scoreboard import Scoreboard
from tournaments.models import Match, Round, Team

Found = TypeVar("Found")


def team_or_404(board: Scoreboard, team_id: int) -> Team:
    return _or_404(board.teams.get(team_id))


def round_or_404(board: Scoreboard, number: int) -> Round:
    return _or_404(board.programme.rounds.get(number))


def match_or_404(board: Scoreboard, match_id: int) -> Match:
    return _or_404(board.programme.matches.get(match_id))


def _or_404(found: Found | None) -> Found:
    if found is None:
        raise Http404
    return found
