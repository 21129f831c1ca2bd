from django import template

from publishing.mirror.lag import Hearing, Lag
from publishing.mirror.setting_up import mirror_of
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def hearing_of(tournament: Tournament) -> Hearing:
    return Hearing.of(tournament)


@register.simple_tag
def lag_of(tournament: Tournament) -> Lag | None:
    mirror = mirror_of(tournament)
    return Lag.of(mirror) if mirror else None
