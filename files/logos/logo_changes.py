"""The doors for logos. They work on a finished tournament too, since its diplomas are printed then."""

from uuid import UUID

from django.db.models import F, Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.images import as_small_jpeg
from common.refusals import Conflict
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Logo
from tournaments.names import clean_name

LOGO_SET = action("logo.set", gettext_lazy("Logo changed"))
LOGO_REMOVED = action("logo.removed", gettext_lazy("Logo removed"))
SPONSOR_ADDED = action("sponsor.added", gettext_lazy("Sponsor added"))
SPONSOR_MOVED = action("sponsor.moved", gettext_lazy("Sponsor put first"))
SPONSOR_REMOVED = action("sponsor.removed", gettext_lazy("Sponsor removed"))


def set_logo(tournament_id: int, picture: bytes, by: Actor, *, seen: str | None = None) -> Logo:
    """`seen` is the uuid of the logo that the sender means to replace, or "" if they saw none."""
    jpeg = as_small_jpeg(picture)
    with changing(tournament_id, even_if_finished=True) as tournament:
        old = tournament.logos.filter(sponsor=False).first()
        if old and old.jpeg == jpeg:
            return old
        if old and seen is not None and seen != str(old.uuid):
            message = _("While this page was open, someone saved the logo above. To replace it, send yours again.")
            raise Conflict(message, code="stale", field="file")
        if old:
            old.delete()
        log(tournament, by, LOGO_SET)
        return tournament.logos.create(jpeg=jpeg)


def add_sponsor(tournament_id: int, name: str, picture: bytes, by: Actor) -> tuple[Logo, bool]:
    """Returns the sponsor and whether it is new, so sending the same twice is harmless."""
    name, jpeg = clean_name(name), as_small_jpeg(picture)
    with changing(tournament_id, even_if_finished=True) as tournament:
        sponsors = tournament.logos.filter(sponsor=True)
        if same := sponsors.filter(name=name).first():
            if same.jpeg == jpeg:
                return same, False
            message = _("%(name)s is a sponsor already. To change its picture, remove it first.")
            raise Conflict(message % {"name": name}, code="name_taken", field="name")
        if sponsors.count() >= limits.SPONSORS:
            message = _("The limit is %(limit)s sponsors. Remove one first.")
            raise Conflict(message % {"limit": limits.SPONSORS}, code="limit", field="file")
        last = sponsors.aggregate(last=Max("position", default=0))["last"]
        log(tournament, by, SPONSOR_ADDED)
        return tournament.logos.create(sponsor=True, name=name, position=last + 1, jpeg=jpeg), True


def put_first(tournament_id: int, sponsor: UUID, by: Actor) -> None:
    with changing(tournament_id, even_if_finished=True) as tournament:
        sponsors = tournament.logos.filter(sponsor=True)
        if sponsor in list(sponsors.values_list("uuid", flat=True))[1:]:
            sponsors.update(position=F("position") + 1)
            sponsors.filter(uuid=sponsor).update(position=1)
            log(tournament, by, SPONSOR_MOVED)


def remove_logo(tournament_id: int, uuid: UUID, by: Actor) -> None:
    """Removes the event's own, or a sponsor."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        if logo := tournament.logos.filter(uuid=uuid).first():
            logo.delete()
            log(tournament, by, SPONSOR_REMOVED if logo.sponsor else LOGO_REMOVED)
