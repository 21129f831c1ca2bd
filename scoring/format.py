"""How a tournament is played, in plain sentences written from its settings."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.club_table import how_clubs_are_summed
from scoring.loading import settings_of
from scoring.missing_points import note_on_missing_points
from scoring.ranking import CRITERIA
from scoring.ranking.byes import bye_tally
from scoring.scoreboard import Scoreboard
from tournaments.choices import Bye, Confirmation, LevelAtTime, MatchBy
from tournaments.models import Match, Tournament
from tournaments.schedule import first_phase_rounds, has_knockout
from tournaments.systems import bye_of, system_of


def format_of(tournament: Tournament) -> list[str]:
    parts = _system, _knockout, _match, _absences, _table, _clubs
    return [sentence for part in parts for sentence in part(tournament)]


def notes_on_totals(board: Scoreboard, after_round: int | None = None, shown: Sequence[Any] | None = None) -> list[str]:
    """Says why a table's totals can differ from the sum of the scores. Adjustments are told in their own rows.

    `shown` holds the table's columns. Where none is of points, nothing is said of the points that are missing.
    """
    notes = []
    if board.tournament.cap:
        notes.append(_("No score above the target counts for the match or the standings."))
    bye = board.results.settings.bye
    if bye != Bye.REST and any(match.away is None for match in board.results.matches):
        notes.append(_worth_of(bye))
    if bye == Bye.REST and any(match.no_fourth for match in board.results.matches):
        notes.append(_no_fourth())
    if annulled := [team.name for team in board.teams.values() if team.annulled]:
        notes.append(_("The matches of %(teams)s are annulled, and count for nobody.") % {"teams": ", ".join(annulled)})
    if shown is None or any(each.name in CRITERIA and CRITERIA[each.name].of_points for each in shown):
        notes += note_on_missing_points(board.results, after_round)
    return notes + _notes_on_awards(board, after_round)


def notes_on_whole_matches(board: Scoreboard, after_round: int | None = None) -> list[str]:
    """Tells of the matches that do not count by their sheets."""
    return note_on_missing_points(board.results, after_round) + _notes_on_awards(board, after_round)


def _notes_on_awards(board: Scoreboard, after_round: int | None) -> list[str]:
    notes = []
    annulled = board.results.annulled_matches
    for plain in board.results.matches:
        match = board.programme.matches.get(plain.id) if plain.awarded_to and plain.id not in annulled else None
        if match and (after_round is None or plain.round <= after_round):
            note = _("%(match)s (%(round)s) was awarded to %(team)s, and counts as a walkover.")
            team = match.sides[plain.awarded_to == "away"]
            notes.append(note % {"match": match, "round": match.round, "team": team})
    return notes


def effectiveness_by_example(tournament: Tournament) -> str:
    """Some federations' rules for individuals use this word for the plain point difference."""
    if not tournament.entrant.is_individual or "effectiveness" not in tournament.ranking:
        return ""
    target = tournament.game_rules.target
    won, lost = target + max(target // 10, 1), target * 3 // 4
    return _(
        "Effectiveness is not the point difference, though some federations use the word for that. "
        "A game to %(target)s that ends %(won)s to %(lost)s gives each winner +%(margin)s and each loser −%(margin)s, "
        "while its difference is %(difference)s. A walkover gives +%(half)s and −%(half)s."
    ) % {
        "target": target,
        "won": won,
        "lost": lost,
        "margin": target - lost,
        "difference": won - lost,
        "half": target // 2,
    }


def _system(tournament: Tournament) -> Iterator[str]:
    if tournament.is_single_match:
        yield _("Two teams meet once.")
        return
    yield system_of(tournament).describe(tournament)
    if rounds := first_phase_rounds(tournament):
        yield ngettext("It has %(count)s round.", "It has %(count)s rounds.", rounds) % {"count": rounds}


def _knockout(tournament: Tournament) -> Iterator[str]:
    if not has_knockout(tournament):
        return
    if tournament.playoff:
        yield ngettext(
            "Then the best %(count)s team goes on to a knockout playoff.",
            "Then the best %(count)s teams go on to a knockout playoff.",
            tournament.playoff,
        ) % {"count": tournament.playoff}
    if tournament.legs == 2:
        yield _("A knockout match-up is two matches, at home and away.")
    yield _("A level match-up goes to games won, then to points, then to one deciding game.")
    if tournament.third_place:
        yield _("The losers of the semi-finals play for third place.")


def _match(tournament: Tournament) -> Iterator[str]:
    pairs, games = tournament.entrant.pairs_per_side, tournament.games_per_match
    if tournament.entrant.is_individual:
        yield _("Each player enters alone, and gets the whole score of their pair.")
    if tournament.entrant.has_pairs:
        yield ngettext("A team is %(count)s pair.", "A team is %(count)s pairs.", pairs) % {"count": pairs}
    yield ngettext("A match is %(count)s game.", "A match is %(count)s games.", games) % {"count": games}
    if pairs > 1 and tournament.rotation_count > 1:
        yield _("Home pairs keep their table, and away pairs move up one table after each game.")
    if games > 1 and tournament.match_by == MatchBy.POINTS:
        yield _("The side with more points over all the games wins the match.")
    elif games > 1:
        yield _("The side that wins more games wins the match.")
        if tournament.stop_when_decided:
            yield _("A match ends as soon as it is decided.")
    if not (system_of(tournament).places_by_stage or tournament.is_single_match):
        points = dict(zip(("win", "draw", "loss"), tournament.match_points, strict=True))
        yield _("Match points: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.") % points
    if tournament.cap:
        yield _("No score above the target counts for the match or the standings.")


def _absences(tournament: Tournament) -> Iterator[str]:
    won, lost = tournament.walkover_score or (tournament.game_rules.target, 0)
    yield _("A pair whose opponents do not come wins by walkover, %(won)s to %(lost)s.") % {"won": won, "lost": lost}
    if tournament.entrant.is_individual:
        yield _("If a player leaves or does not come, a resting player takes the seat, or else the other three rest.")
        if bye_of(tournament) == Bye.REST:
            yield _no_fourth()
    if _has_byes(tournament):
        yield from _rests(tournament) if tournament.entrant.is_individual else [_worth_of(bye_of(tournament))]


def _rests(tournament: Tournament) -> Iterator[str]:
    yield _("When the number of players is no multiple of four, one to three of them rest.")
    settings = settings_of(tournament)
    yield _worth_of(settings.bye)
    if settings.bye in (Bye.WIN, Bye.DRAW):
        worth = bye_tally(settings, tournament.game_rules.target)._asdict()
        yield (
            _(
                "Each gets these figures. Games won: %(games_won)s. Points: %(points)s. "
                "Effectiveness: %(effectiveness)s."
            )
            % worth
        )


def _no_fourth() -> str:
    return _("Those who rest because the fourth of their table is missing win by walkover.")


def _worth_of(bye: Bye) -> str:
    return {
        Bye.REST: _("A bye gives nothing for that round."),
        Bye.AVERAGE: _("A bye gives a won match, and one's own average of every other figure."),
        Bye.WIN: _("A bye gives every game by walkover."),
        Bye.DRAW: _("A bye gives a drawn match, and half a walkover's points for each game."),
    }[bye]


def _has_byes(tournament: Tournament) -> bool:
    if system_of(tournament).places_by_stage:
        return False
    given = Match.objects.filter(round__in=tournament.round_set.published().filter(knockout=False), away=None)
    in_a_match = tournament.entrant.per_match
    return any(size % in_a_match for size in system_of(tournament).group_sizes(tournament)) or given.exists()


def _table(tournament: Tournament) -> Iterator[str]:
    if minutes := tournament.time_limit:
        yield ngettext("A game has %(count)s minute.", "A game has %(count)s minutes.", minutes) % {"count": minutes}
        if tournament.hands_after_time:
            yield _("When time is up the hand is played out, then one more, and the higher score wins.")
        else:
            yield _("When time is up the hand is played out, and the higher score wins.")
        if tournament.level_at_time == LevelAtTime.DRAW:
            yield _("If the scores are then level, the game is drawn.")
        else:
            yield _("If the scores are then level, another hand is played.")
    if tournament.confirmation == Confirmation.OPPONENTS:
        yield _("A game counts once the opponents have confirmed it.")
    elif tournament.confirmation == Confirmation.DESK:
        yield _("A game counts once the desk has confirmed it.")


def _clubs(tournament: Tournament) -> Iterator[str]:
    if tournament.has_club_table:
        yield how_clubs_are_summed(tournament)
