"""The desk's doors for a tournament's mirror: start it, stop it, lead links to it, remove it."""

import re
from contextlib import AbstractContextManager

from django.utils.crypto import salted_hmac
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from common.background import nudge
from common.refusals import Conflict, Refusal
from publishing.mirror.far_address import clean_address
from publishing.mirror.pushing import line_to
from publishing.mirror.wire import Failure, exchange_token
from publishing.models import Fault, Mirror
from tournaments.access import Visitor, as_director
from tournaments.accounts.owner import is_owner
from tournaments.actors import Actor
from tournaments.changes import action, changing, check_not_mirror, log
from tournaments.models import Tournament

STARTED = action("mirror.started", gettext_lazy("Mirror started"))
STOPPED = action("mirror.stopped", gettext_lazy("Mirror stopped"))
REMOVED = action("mirror.removed", gettext_lazy("Mirror removed"))
FORGOTTEN = action("mirror.forgotten", gettext_lazy("Mirror forgotten"))
LINKS_THERE = action("mirror.links_there", gettext_lazy("Links lead to the mirror"))
LINKS_HERE = action("mirror.links_here", gettext_lazy("Links no longer lead to the mirror"))


def mirror_of(tournament: Tournament) -> Mirror | None:
    return Mirror.objects.filter(tournament=tournament).select_related("tournament").first()


@sensitive_variables()
def start_mirror(tournament: Tournament, url: str, token: str, user: Visitor) -> None:
    """Exchanges the token for a key, before it takes the lock. With the address that it has, it renews the key."""
    check_is_owner(user)
    url = clean_address(url)
    _check_may_start(tournament, url)
    key = _key_from(url, token.strip(), tournament)
    with _changing(tournament.pk) as tournament:
        _check_may_start(tournament, url)
        afresh = {"key": key, "language": get_language(), "stopped": False, "fault": "", "detail": "", "tried_at": None}
        Mirror.objects.update_or_create(tournament=tournament, url=url, defaults=afresh | {"in_doubt": True})
        log(tournament, as_director(user), STARTED)
        nudge()


def check_is_owner(user: Visitor) -> None:
    """Whoever sets an address has this computer call it."""
    if not is_owner(user):
        raise Refusal(_("Only the installation's owner may set a mirror's address."), code="not_yours")


def _check_may_start(tournament: Tournament, url: str) -> None:
    check_not_mirror(tournament)
    if not tournament.public:
        raise Conflict(_("A private tournament is not mirrored."), code="private")
    if (mirror := mirror_of(tournament)) and mirror.url != url:
        message = _("This tournament has a mirror at %(url)s. Remove that one first.")
        raise Conflict(message % {"url": mirror.url}, code="has_mirror", field="url")


def _key_from(url: str, token: str, tournament: Tournament) -> str:
    message = _("That Capicúa does not take this token. It must belong to someone who may make tournaments there.")
    wrong_token = Refusal(message, code="wrong_token", field="token")
    if not re.fullmatch("[0-9A-Za-z]{1,200}", token):
        raise wrong_token
    sender = salted_hmac("mirror's sender", str(tournament.pk), algorithm="sha256").hexdigest()
    told = {"uuid": str(tournament.uuid), "slug": tournament.slug, "name": tournament.name, "sender": sender}
    try:
        return exchange_token(url, token, get_language() or "en", told)
    except Failure as failure:
        if failure.fault == Fault.NOT_LET_IN:
            raise wrong_token from None
        raise


def change_mirror(tournament_id: int, by: Actor, *, stopped: bool | None = None, links: bool | None = None) -> None:
    """A stopped mirror keeps what it has. Links do not lead to one, since it falls behind."""
    with _changing(tournament_id) as tournament:
        mirror = _existing(tournament)
        if stopped is not None and stopped != mirror.stopped:
            mirror.stopped, mirror.tried_at = stopped, None
            mirror.save(update_fields=["stopped", "tried_at"])
            log(tournament, by, STOPPED if stopped else STARTED)
        if links and mirror.stopped:
            raise Conflict(_("Links cannot lead to a mirror that is stopped."), code="stopped", field="links")
        if links is not None or mirror.stopped:
            _lead_links(tournament, mirror.url if links else "", by)


def remove_mirror(tournament: Tournament, by: Actor, *, only_here: bool = False) -> None:
    """Deletes the tournament at the other end. With `only_here` it is left there as it is, and forgotten."""
    mirror = _existing(tournament)
    if not only_here:
        line_to(mirror).remove()
    with _changing(tournament.pk) as tournament:
        if Mirror.objects.filter(pk=mirror.pk).delete()[0]:
            tournament.pieces.all().delete()
            _lead_links(tournament, "", by)
            log(tournament, by, FORGOTTEN if only_here else REMOVED)


def _lead_links(tournament: Tournament, url: str, by: Actor) -> None:
    if tournament.links_lead_to != url:
        tournament.links_lead_to = url
        tournament.save(update_fields=["links_lead_to"])
        log(tournament, by, LINKS_THERE if url else LINKS_HERE)


def _existing(tournament: Tournament) -> Mirror:
    if mirror := mirror_of(tournament):
        return mirror
    raise Conflict(_("This tournament has no mirror."), code="no_mirror")


def _changing(tournament_id: int) -> AbstractContextManager[Tournament]:
    return changing(tournament_id, even_if_finished=True)
