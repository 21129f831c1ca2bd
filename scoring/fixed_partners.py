"""Keeps from an individual event the tables that only make sense where partners stay together."""

from django.http import Http404
from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.models import Tournament


def fixed_partners_or_404(tournament: Tournament) -> None:
    if tournament.entrant.is_individual:
        raise Http404


def check_fixed_partners(tournament: Tournament) -> None:
    if tournament.entrant.is_individual:
        message = _(
            "Partners change in this tournament, so it has no crosstable and no table of pairs. "
            "Its standings rank the players."
        )
        raise Conflict(message, code="partners_change")
