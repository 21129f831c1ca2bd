"""Loads the round in play with no scoreboard: for a list of tournaments, and for a door that holds the lock."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils import timezone

from gameplay.models import UNFINISHED_STATES, Game
from scoring.ranking import MatchToPlay, round_date, round_in_play
from tournaments.models import Match, Round, Tournament


def rounds_in_play(tournaments: Collection[Tournament]) -> dict[int, int | None]:
    """Returns each tournament's round by its number, in two queries that read no whole game or match."""
    rounds = Round.objects.published().filter(tournament__in=tournaments)
    unfinished = Exists(Game.objects.filter(match=OuterRef("pk"), state__in=UNFINISHED_STATES))
    matches = Match.objects.filter(round__in=rounds, postponed=False).exclude(away=None).order_by()
    kinds: dict[int, list[tuple[datetime | None, bool]]] = defaultdict(list)
    for round, starts_at, is_unfinished in matches.values_list("round", "starts_at", unfinished).distinct():
        kinds[round].append((starts_at, is_unfinished))
    published: dict[int, dict[int, datetime | None]] = defaultdict(dict)
    to_play: dict[int, list[MatchToPlay]] = defaultdict(list)
    for round, tournament, number, date in rounds.values_list("pk", "tournament", "number", "starts_at"):
        published[tournament][number] = round_date(date, [own for own, _ in kinds[round]])
        to_play[tournament] += [MatchToPlay(number, own or date) for own, is_open in kinds[round] if is_open]
    now = timezone.now()
    return {
        each.pk: round_in_play(published[each.pk], to_play[each.pk], now, league=each.ranks_by_match_points)
        for each in tournaments
    }
