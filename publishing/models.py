"""Both ends of a live mirror. `Mirror` is kept where the tournament is run, and `Source` where it is followed."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Tournament, User


class Fault(models.TextChoices):
    UNREACHABLE = "unreachable", _("The mirror cannot be reached. Is this computer on the internet?")
    CERTIFICATE = "certificate", _("The connection is not secure. Check the address, and this computer's date.")
    REDIRECTED = "redirected", _("That address leads on to another. Give the address at which it ends.")
    NOT_CAPICUA = "not_capicua", _("No Capicúa that takes mirrors answers at that address.")
    BUSY = "busy", _("The mirror's server is busy, or out of order.")
    NOT_LET_IN = "not_let_in", _("The mirror no longer knows this computer. Give it a token again.")
    TOO_LARGE = "too_large", _("Too much has changed to be sent at once. Remove the mirror, and start it again.")
    REFUSED = "refused", _("The mirror has refused what was sent.")


class Mirror(models.Model):
    """Says where a tournament is sent, and how far the sending has got."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="mirror")
    url = models.CharField(max_length=limits.NAME_LENGTH)
    # It opens this one tournament at the other end, and nothing else.
    key = models.CharField(max_length=64, editable=False)
    # The other end gives its reasons in this language.
    language = models.CharField(max_length=10)
    stopped = models.BooleanField(default=False)

    # The other end's name for the state that this tournament's pieces describe.
    stamp = models.CharField(max_length=32, blank=True)
    # The tournament's revision, and the id of its log's last entry, when the last push that arrived was read.
    revision = models.PositiveBigIntegerField(default=0)
    log_mark = models.PositiveBigIntegerField(default=0)
    # The log does not tell what the other end lacks, so everything is compared.
    in_doubt = models.BooleanField(default=True)
    # Whole rounds are still to be sent.
    more = models.BooleanField(default=False)

    tried_at = models.DateTimeField(null=True)
    arrived_at = models.DateTimeField(null=True)
    fault = models.CharField(max_length=15, choices=Fault, blank=True)
    # The other end's own words.
    detail = models.CharField(max_length=limits.REASON_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.url


class Source(models.Model):
    """Says who may update a tournament that is a mirror, and when they last did."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="source")
    director = models.ForeignKey(User, models.CASCADE, related_name="+")
    key_digest = models.CharField(max_length=64, unique=True)
    # Drawn anew at each push. A push names the stamp that it follows, so one that is late or repeated fits no longer.
    stamp = models.CharField(max_length=32)
    # The stamp before that, and the digests that changed since: all that a sender needs who missed one answer.
    former_stamp = models.CharField(max_length=32, blank=True)
    last_change = models.JSONField(default=dict)
    heard_at = models.DateTimeField(null=True)
    # Whole rounds are still to come.
    more = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.tournament)


class Piece(models.Model):
    """Notes one thing that a mirror holds, such as `team/5`. Each end keeps this list."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pieces")
    name = models.CharField(max_length=60)
    # It is empty once the piece has been dropped.
    digest = models.CharField(max_length=16, blank=True)
    # Only on the mirror. It outlasts the row, so that a team or a game that comes back has its old address.
    row_id = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "name"], name="one_piece_a_name")]

    def __str__(self) -> str:
        return self.name
