from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, tournament_at
from common.dialects import plain_language
from common.refusals import Refusal
from publishing.site.crawling import static_site
from publishing.site.folders import write_site
from publishing.site.plan import plan_of_tournament
from seasons.models import Season
from seasons.site.plan import plan_of_season
from tournaments.names import clean_text


class Command(CapicuaCommand):
    help = _("Writes the public pages into a folder, as a website of plain files.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("folder", metavar="FOLDER", type=Path)
        parser.add_argument("--season", action="store_true", help=_("SLUG names a season, not a tournament."))
        parser.add_argument("--language", choices=list(dict(settings.LANGUAGES)))

    def handle(self, slug: str, folder: Path, season: bool, language: str | None, **options: Any) -> None:
        if season:
            make_plan = partial(plan_of_season, _season_at(slug).pk)
        else:
            make_plan = partial(plan_of_tournament, tournament_at(slug).pk)
        with static_site(make_plan, language or plain_language()) as site:
            count = write_site(site, Path(folder))
        message = _("Files written: %(count)s. The first page is %(path)s")
        self.stdout.write(message % {"count": count, "path": Path(folder, "index.html")})


def _season_at(slug: str) -> Season:
    if season := Season.objects.filter(slug=clean_text(slug, field="slug")).first():
        return season
    raise Refusal(_("There is no season “%(slug)s”.") % {"slug": slug})
