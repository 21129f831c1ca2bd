"""Finds where an erased name still stands."""

import mmap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from desk.backups import backups_folder
from desk.erasure.mentions import Mentions, words_of
from desk.sign_ups.forgetting import names_in_entries
from tournaments.access import managed_by_actor
from tournaments.actors import Actor
from tournaments.models import Player, Tournament


def where_it_stands(
    tournament: Tournament | None, names: Sequence[str], by: Actor, *, erased: Sequence[int] = ()
) -> list[str]:
    """Returns a sentence for each place. It looks into no tournament that this director does not manage."""
    mentions = Mentions.of(map(words_of, names), ())
    places = [
        *_in_the_database(managed_by_actor(by), mentions, tournament, erased),
        *(_in_accounts(tournament, mentions) if tournament else ()),
        *_in_mirrors(erased),
        *_in_files(names),
    ]
    return list(dict.fromkeys(places))


def _holds(text: str, mentions: Mentions) -> bool:
    return mentions.replaced(text, "") != text


def _in_the_database(
    tournaments: QuerySet[Tournament], mentions: Mentions, cleaned: Tournament | None, erased: Sequence[int]
) -> Iterator[str]:
    for tournament in tournaments:
        if _holds(f"{tournament.name} / {tournament.slug}", mentions):
            yield _("The name or the address of the tournament “%(tournament)s”.") % {"tournament": tournament}
        if any(words_of(name) in mentions.sought for name in names_in_entries(tournament)) and tournament != cleaned:
            yield _("An entry in the sign-up of “%(tournament)s”.") % {"tournament": tournament}
    players = Player.objects.filter(team__tournament__in=tournaments).exclude(pk__in=erased)
    for name, team, event in players.values_list("name", "team__name", "team__tournament__name"):
        if words_of(name) in mentions.sought:
            yield _("A player of %(team)s, in “%(tournament)s”.") % {"team": team, "tournament": event}


def _in_accounts(tournament: Tournament, mentions: Mentions) -> Iterator[str]:
    for name in tournament.roles.values_list("user__username", flat=True):
        if _holds(name, mentions):
            yield _("The account “%(name)s”.") % {"name": name}


def _in_mirrors(erased: Sequence[int]) -> Iterator[str]:
    mirrored = Tournament.objects.filter(teams__players__in=erased, mirror__isnull=False)
    for url in mirrored.values_list("mirror__url", flat=True):
        yield _("The mirror at %(url)s, until the erasure has reached it, and its backups.") % {"url": url}


def _in_files(names: Sequence[str]) -> Iterator[str]:
    home = Path(settings.HOME)
    for path in sorted([*backups_folder().glob("*"), *home.glob("logs/*"), *home.glob("*.backup")]):
        # An empty file cannot be mapped, and holds nothing.
        with (
            suppress(OSError, ValueError),
            path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
        ):
            if any(content.find(name.encode()) >= 0 for name in names):
                yield _("The file %(path)s.") % {"path": path.relative_to(home)}
