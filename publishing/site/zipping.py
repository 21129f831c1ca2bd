"""A static site as a zip file."""

import io
import zipfile
from collections.abc import Callable

from django.http import HttpResponse
from django.utils.translation import gettext as _

from common.dialects import plain_language
from common.long_work import step_aside, with_progress
from files.writing.downloads import attachment
from publishing.site.crawling import static_site
from publishing.site.plan import Plan

# A web server must be able to read what is unpacked, and zipfile's own default lets only the owner.
READABLE_FILE = 0o100644


def site_download(make_plan: Callable[[], Plan], language: str = "") -> HttpResponse:
    # A refusal should not wait for another process.
    make_plan()
    step = _("Writing the website… A large tournament takes several minutes. Keep this page open.")
    step_aside(step)
    packed = io.BytesIO()
    with static_site(make_plan, language or plain_language()) as site, zipfile.ZipFile(packed, "w") as zipped:
        for name, content in with_progress(site.files(), 0, step):
            entry = zipfile.ZipInfo(name, site.moment.timetuple()[:6])
            entry.external_attr = READABLE_FILE << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return attachment(packed.getvalue(), f"{site.plan.slug}-site.zip")
