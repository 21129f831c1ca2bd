"""Small events whose figures can be worked out in the head."""

from desk.rounds.publishing import publish_round
from gameplay.models import Game
from tests import builders
from tournaments.models import Match
from tournaments.pairing import Pairing


def ids_of(cup):
    return list(cup.teams.values_list("pk", flat=True))


def play(cup, *matches):
    """A round of one-game matches, each (home's number, away's number, home's score, away's score)."""
    teams = [None, *ids_of(cup)]
    pairings = [Pairing(teams[home], teams[away]) for home, away, *_ in matches]
    round, _new = publish_round(cup.pk, cup.round_set.count() + 1, builders.director(), pairings)
    for home, _away, *score in matches:
        if score:
            builders.result(Game.objects.get(match__round=round, match__home=teams[home]), *score)
    return round


def four_pairs(**settings):
    """Points: T1 400, T3 350, T2 350, T4 50. T3 won twice and T2 never."""
    cup = builders.tournament(4, pairs_per_team=1, system="swiss", rounds=3, options={"target": 150}, **settings)
    play(cup, (1, 2, 200, 190), (3, 4, 170, 50))
    play(cup, (1, 4, 200, 0), (3, 2, 180, 160))
    return cup


def public_addresses(cup):
    """One of each kind of page and of call."""
    match = Match.objects.filter(round__in=cup.round_set.published()).exclude(away=None).order_by("pk").first()
    team = f"teams/{match.home_id}/"
    both = ["crosstable/", "bracket/", "ranks/", "records/", "find/?q=t", "rounds/1/"]
    both += [f"{team}totals/", f"{team}why/{match.away_id}/"]
    pages = ["", "?after_round=1", "pairs/", "players/", "rules/", team, f"matches/{match.pk}/"]
    pages += [f"games/{match.games.first().pk}/"]
    calls = ["standings/", "standings/pairs/", "standings/players/", "events/", f"{team}next/"]
    return (
        [f"/t/{cup.slug}/{page}" for page in pages + both],
        [f"/api/v1/tournaments/{cup.slug}/{call}" for call in calls + both],
    )
