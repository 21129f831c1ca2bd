"""The sizes past which input is refused."""

from django.utils.translation import gettext as _

from common.refusals import Refusal

MEGABYTE = 1024 * 1024

TEAMS = 2_000
PAIRS_PER_TEAM = 6
PLAYERS_PER_TEAM = 30
TABLES = TEAMS // 2 * PAIRS_PER_TEAM
ROTATIONS = 12
ROUNDS = 100
HANDS_PER_GAME = 200
NAME_LENGTH = 200
REASON_LENGTH = 500
MINUTES = 24 * 60
TARGET = 10_000
POINTS = 100_000
SPONSORS = 12
REQUEST_BYTES = 1 * MEGABYTE
ROSTER_BYTES = 5 * MEGABYTE
PICTURE_BYTES = 15 * MEGABYTE
SHEET_BYTES = 200 * MEGABYTE
ARCHIVE_BYTES = 200 * MEGABYTE
# An archive packs to a twentieth at best.
UNZIPPED_ARCHIVE_BYTES = 20 * ARCHIVE_BYTES
# What a mirror is sent at once.
PUSH_BYTES = 20 * MEGABYTE
UNZIPPED_PUSH_BYTES = 100 * MEGABYTE
BACKUP_BYTES = 500 * MEGABYTE
# A static site has a page for each game.
SITE_GAMES = 30_000


def check_file_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        message = _("The file is over the limit of %(limit)s MB.")
        raise Refusal(message % {"limit": most_bytes // MEGABYTE}, code="limit", field="file")
