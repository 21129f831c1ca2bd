"""Changes the matches of a round that is published, and touches no other table. The caller holds the lock."""

from django.utils.translation import gettext as _

from desk.rounds.table_plan import next_match_number, pins_at, seated_matches, set_out_tables
from desk.rounds.tables_of_four import traded
from gameplay.changes import open_games
from gameplay.match_facts import BEGUN_OR_SETTLED
from gameplay.seating import create_games, trade_seats
from tournaments.models import MATCH_TEAMS, Match, Round, Team, any_of
from tournaments.pairing import Pairing, Why
from tournaments.pairing.reasons import Reason, because
from tournaments.pairing.seating import seat_one_more
from tournaments.past_rounds import columns_of, pairing_of
from tournaments.schedule import knockout_has_begun
from tournaments.systems import system_of


def why_closed(round: Round) -> str:
    """Says why the round can take no more matches, or nothing if it can."""
    tournament = round.tournament
    if round.published_at is None:
        return _("Round %(number)s is a draft. Change its matches there.") % {"number": round.number}
    if knockout_has_begun(tournament):
        return _("No match can be added once the bracket is drawn.")
    is_latest = not tournament.round_set.published().filter(number__gt=round.number).exists()
    if not is_latest and system_of(tournament).follows_standings:
        return _("A later round has been paired from the results of this one.")
    return ""


def match_of_team(round: Round, team: int) -> Match | None:
    return round.matches.filter(any_of(MATCH_TEAMS, [team])).first()


def has_begun(match: Match) -> bool:
    return bool(match.games.filter(BEGUN_OR_SETTLED).exists())


def resting_in(round: Round) -> list[int]:
    return list(round.matches.filter(away=None, home__status=Team.Status.ACTIVE).values_list("home", flat=True))


def add_rest(round: Round, team: int, reason: Reason) -> Pairing:
    return pairing_of(round.matches.create(number=next_match_number(round), home_id=team, why=because(reason)))


def add_match(round: Round, pairing: Pairing, table: int | None = None) -> Match:
    """Seats the match at `table` if that is free, or else at the first free tables. Its teams lose their byes."""
    tournament = round.tournament
    pins = pins_at(tournament, [pairing])
    if table and table <= (tournament.tables or table):
        pins[pairing.home] = table
    pairs = tournament.entrant.pairs_per_side
    place = seat_one_more(pairing, seated_matches(round), pairs, tables=tournament.tables, pins=pins)
    round.matches.filter(home__in=pairing.teams).delete()
    match: Match = round.matches.create(
        number=next_match_number(round),
        first_table=place.first_table,
        sitting=place.sitting or 1,
        **columns_of(place.pairing),
    )
    set_out_tables(round)
    create_games(round)
    open_games(match.games.all())
    return match


def trade_places(round: Round, one: int, other: int, why: Why) -> tuple[list[Pairing], list[Pairing]]:
    """Gives each of two individuals the other's seat, rest or want of either. Returns the pairings before and after.

    The games stay, with whatever has been entered, so a pad goes on with the same sheet.
    """
    matches = list(round.matches.filter(any_of(MATCH_TEAMS, [one, other])))
    before = [pairing_of(match) for match in matches]
    # A rest for want of a fourth stays one, as it may be worth more than another.
    after = [traded(each, one, other, each.why if each.why == because(Reason.NO_FOURTH) else why) for each in before]
    for match, pairing in zip(matches, before, strict=True):
        # Nobody may be at home in two matches, even for a moment, so each first lets go of the two.
        if staying := [team for team in pairing.teams if team not in (one, other)]:
            round.matches.filter(pk=match.pk).update(home=staying[0], away=None)
        else:
            round.matches.filter(pk=match.pk).delete()
    players = [team.lineup[0] for team in Team.objects.filter(pk__in=[one, other])]
    for match, pairing in zip(matches, after, strict=True):
        vars(match).update(columns_of(pairing))
        match.save()
        trade_seats(match.games.all(), *players)
    return before, after
