"""Loads a tournament as the plain values that standings are worked out from, in a few queries whatever its size."""

from collections import defaultdict
from typing import Any

from domino import Side
from gameplay.match_facts import NO_FACTS, MatchFacts, facts_by_match
from gameplay.models import SEATS, Game
from scoring import ranking
from tournaments.choices import Absent, MatchBy
from tournaments.models import MATCH_TEAMS, Adjustment, Match, Team, Tournament
from tournaments.pairing.reasons import Reason
from tournaments.systems import bye_of, system_of

GAME_COLUMNS = (
    *("id", "match_id", "rotation", "home_pair", "away_pair", "deciding"),
    *("state", "home_points", "away_points", "winner", "absent"),
    *(f"{seat}_id" for seat in SEATS),
)


def settings_of(tournament: Tournament) -> ranking.Settings:
    return ranking.Settings(
        ranking=tournament.ranking,
        cap=tournament.cap,
        match_by=MatchBy(tournament.match_by),
        match_points=tuple(tournament.match_points),
        bye=bye_of(tournament),
        walkover_score=tournament.walkover_score and tuple(tournament.walkover_score),
        stop_when_decided=tournament.stop_when_decided,
        pairs_per_team=tournament.entrant.pairs_per_side,
        rotations=tournament.rotation_count,
        legs=tournament.legs,
        all_meet=system_of(tournament).is_scheduled,
        entrants_per_side=tournament.entrant.per_side,
    )


def results_of(tournament: Tournament, *, playoff: bool = False) -> ranking.Results:
    """Loads the first phase, which the standings are made from, or else the playoff after it."""
    rounds = tournament.round_set.published().filter(knockout=playoff or system_of(tournament).places_by_stage)
    games = defaultdict(list)
    played = Game.objects.filter(match__round__in=rounds).exclude(state=Game.State.UNNEEDED).order_by()
    for game in played.values_list(*GAME_COLUMNS, named=True):
        games[game.match_id].append(plain_game(game))
    target = tournament.game_rules.target
    stored = Match.objects.filter(round__in=rounds).order_by("round__number", "number")
    rests = stored.filter(away=None, why__code=Reason.NO_FOURTH.value).values_list("pk", flat=True)
    no_fourth = set(rests) if tournament.entrant.is_individual else set()
    facts = facts_by_match(round__in=rounds)
    matches = [
        ranking.Match(
            id=pk,
            round=number,
            target=own_target or target,
            home=home,
            home_partner=home_partner,
            away=away,
            away_partner=away_partner,
            games=games[pk],
            no_fourth=pk in no_fourth,
            **plain_facts(facts.get(pk, NO_FACTS)),
        )
        for pk, number, own_target, home, home_partner, away, away_partner in stored.values_list(
            "pk", "round__number", "round__target", *MATCH_TEAMS
        )
    ]
    teams = [
        ranking.Team(pk, group, status != Team.Status.ACTIVE, status == Team.Status.DISQUALIFIED, annulled)
        for pk, group, status, annulled in tournament.teams.values_list("pk", "group", "status", "annulled")
    ]
    adjustments = [
        ranking.Adjustment(id=a.pk, team=a.team_id, round=a.round_number, points=a.points, match_points=a.match_points)
        for a in Adjustment.objects.current().filter(team__tournament=tournament)
    ]
    return ranking.Results(settings_of(tournament), teams, matches, () if playoff else adjustments)


def plain_facts(facts: MatchFacts) -> dict[str, Any]:
    """Returns the fields of a `ranking.Match` that say what stands for the whole of it."""
    result, award = facts.result, facts.award
    return {
        "result": result and ranking.GamesResult(result.games, official=bool(result.confirmed_at)),
        "awarded_to": award and Side(award.winner),
    }


def plain_game(game: Any) -> ranking.Game:
    """Takes a model, or a row with the same names: making 40,000 models would take longer than ranking them."""
    return ranking.Game(
        id=game.id,
        rotation=game.rotation,
        home_pair=game.home_pair,
        away_pair=game.away_pair,
        state=ranking.GameState(game.state),
        score=(game.home_points, game.away_points),
        winner=Side(game.winner) if game.winner else None,
        absent=Absent(game.absent) if game.absent else None,
        home_players=(game.seat_0_id, game.seat_2_id),
        away_players=(game.seat_1_id, game.seat_3_id),
        deciding=game.deciding,
    )
