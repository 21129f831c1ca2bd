"""Reads a round of `builders.individual_event` by the players' numbers, as `builders.seated_round` writes one."""

from desk.recounting import count_again
from tests import builders

T = "/api/v1/tournaments/cup/"


def ids_of(cup):
    return dict(cup.teams.values_list("number", "pk"))


def seats_of(cup, number=1):
    """Gives the tables in their order, then the rests. The games must seat the same people as their matches."""
    matches = list(cup.round_set.get(number=number).matches.all())
    for match in matches:
        for game in match.games.all():
            assert [player.team for player in (*game.home_players, *game.away_players)] == match.teams
    matches.sort(key=lambda match: (match.is_bye, match.first_table or match.home.number))
    return [tuple(team.number for team in match.teams) for match in matches]


def figures_of(cup):
    rows = builders.table_of(cup).items()
    return {name: (row["games_won"], row["effectiveness"], row["points"]) for name, row in rows}


def is_sound(cup):
    return count_again(cup.pk).findings == []
