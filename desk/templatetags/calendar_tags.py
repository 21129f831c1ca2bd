from collections import Counter
from collections.abc import Mapping

from django import template
from django.urls import reverse

from common.dialects import plain_language
from common.network import shareable_url
from scoring.calendar.clashes import Clash, clashes_on
from scoring.calendar.pending import Pending, pending_on
from scoring.scoreboard import scoreboard_of
from tournaments.models import Match, Round, Team, Tournament

register = template.Library()


@register.filter
def has_calendar(tournament: Tournament) -> bool:
    return scoreboard_of(tournament).programme.has_calendar


@register.simple_tag
def pending_matches(tournament: Tournament) -> Mapping[int, Pending]:
    """In a hall on one day, the floor shows what is pending game by game."""
    board = scoreboard_of(tournament)
    return pending_on(board) if board.programme.has_calendar else {}


@register.simple_tag
def pending_counts(tournament: Tournament) -> list[tuple[Pending, int]]:
    counts = Counter(pending_matches(tournament).values())
    return [(reason, counts[reason]) for reason in Pending if counts[reason]]


@register.filter
def reason_of(pending: Mapping[int, Pending], match: Match) -> Pending | None:
    return pending.get(match.pk)


@register.simple_tag
def clashes_in(round: Round) -> list[Clash]:
    board = scoreboard_of(round.tournament)
    clashes = clashes_on(board) if board.programme.has_calendar else []
    return [clash for clash in clashes if any(match.round == round for match in clash.matches)]


@register.simple_tag(takes_context=True)
def feed_address(context: template.Context, team: Team) -> str:
    path = reverse("team_feed", args=[context["tournament"].slug, team.pk])
    return shareable_url(context["request"], f"{path}?lang={plain_language()}")


@register.filter
def as_webcal(address: str) -> str:
    """A phone opens this scheme in its calendar, as a subscription."""
    return "webcal:" + address.partition(":")[2]
