"""Seats' private links: finding what one opens, and giving them out."""

from typing import Any

from django.db.models import F
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from common.network import shareable_url
from gameplay.online.arrangements import may_seat
from gameplay.online.models import CLOSED_AT, OnlineTable, Seat
from gameplay.online.practice import is_open
from tournaments.actors import Actor


def seat_with(key: str) -> Seat:
    """Finds the seat of a link in one query, with its table as `with_tournament` gives it."""
    seats = Seat.objects.select_related("table").annotate(closed_at=F(f"table__{CLOSED_AT}"))
    seat: Any = get_object_or_404(seats, key=key)
    if not is_open(seat.table):
        raise Http404
    seat.table.closed_at = seat.closed_at
    found: Seat = seat
    return found


def link_to(seat: Seat, request: HttpRequest) -> dict[str, Any]:
    return {"seat": seat.number, "key": seat.key, "url": shareable_url(request, reverse("seat", args=[seat.key]))}


def links_at(table: OnlineTable, request: HttpRequest, by: Actor) -> list[dict[str, Any]]:
    """Lists the links of a table's seats. One that is in use is shown to the desk alone."""
    links = []
    for seat in table.seats.all():
        in_use = bool(table.arrived) if seat.number is None else seat.number in table.arrived
        hidden = {"seat": seat.number, "key": None, "url": None}
        links.append(hidden if (in_use and not by.is_desk) or not may_seat(table, by) else link_to(seat, request))
    return links
