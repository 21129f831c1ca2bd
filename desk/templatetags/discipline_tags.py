from django import template

from desk.discipline.notices import Notice, notices_of
from desk.discipline.suspensions import standing_suspensions
from tournaments.models import Match, Round, Suspension, Team

register = template.Library()


@register.filter
def suspensions_of(team: Team) -> list[Suspension]:
    return list(standing_suspensions(team.tournament).filter(player__team=team))


@register.filter
def suspension_notices(round: Round) -> list[Notice]:
    covering = standing_suspensions(round.tournament).filter(from_round__lte=round.number, to_round__gte=round.number)
    return notices_of(covering, round.number)


@register.filter
def suspensions_in(match: Match) -> list[Suspension]:
    number = match.round.number
    suspensions = standing_suspensions(match.round.tournament).filter(player__team__in=match.team_ids)
    return list(suspensions.filter(from_round__lte=number, to_round__gte=number))
