import io
import json
from base64 import b64encode

import pytest

from common.refusals import Refusal
from files.archive import import_archive, write_archive
from tests import builders, images
from tests.forms.reading import form_with
from tournaments import limits
from tournaments.models import Logo, Tournament

pytestmark = pytest.mark.django_db
CUP, PAGE = "/api/v1/tournaments/cup/", "/desk/cup/settings/logos/"


def send(call, path, content):
    return call(CUP + path, content, content_type="image/png")


def names(api):
    return [logo["name"] for logo in api.get(CUP + "logos/").json()]


def test_a_logo_is_served_as_a_jpeg_at_an_address_that_changes_with_it(api, client):
    builders.tournament(0)
    first = send(api.put, "logo/", images.plain("red")).json()
    assert send(api.put, "logo/", images.plain("red")).json() == first
    second = send(api.put, "logo/", images.plain("black")).json()
    picture = client.get(second["url"])
    assert (picture["Content-Type"], images.opened(picture.content).getpixel((0, 0))) == ("image/jpeg", (0, 0, 0))
    assert "immutable" in picture["Cache-Control"]
    assert client.get(first["url"]).status_code == 404


def test_sponsors_are_added_once_put_first_and_removed(api):
    images.brand(builders.tournament(0), sponsors=2)
    added, again, other = (send(api.post, "sponsors/?name=Luna", images.plain(ink)) for ink in ("red", "red", "blue"))
    assert (added.status_code, again.status_code, other.json()["code"]) == (201, 200, "name_taken")
    assert names(api) == ["", "S1", "S2", "Luna"]
    api.post(f"{CUP}sponsors/{added.json()['uuid']}/first/")
    assert names(api) == ["", "Luna", "S1", "S2"]
    api.delete(f"{CUP}logos/{added.json()['uuid']}/")
    assert names(api) == ["", "S1", "S2"]


def test_past_a_limit_nothing_is_stored(api):
    images.brand(builders.tournament(0), sponsors=12)
    before = list(Logo.objects.values())
    assert send(api.post, "sponsors/?name=Luna", images.plain()).json()["code"] == "limit"
    assert send(api.put, "logo/", images.plain().ljust(limits.PICTURE_BYTES + 1)).json()["code"] == "limit"
    assert list(Logo.objects.values()) == before


def test_a_stale_page_does_not_replace_a_logo_that_it_never_showed(desk):
    cup = builders.tournament(0)
    stale = form_with(desk.get(PAGE), "set_logo")
    theirs = images.brand(cup).logo.uuid
    refused = stale.send(desk, "set_logo", file=io.BytesIO(images.plain("green")))
    assert refused.context["logo_form"].refusal.code == "stale"
    assert Logo.objects.get(sponsor=False).uuid == theirs
    form_with(refused, "set_logo").send(desk, "set_logo", file=io.BytesIO(images.plain("green")))
    assert Logo.objects.get(sponsor=False).uuid != theirs


def test_they_show_on_pages_the_projector_and_paper_even_if_added_after_the_end(desk):
    cup = builders.tournament(2, pairs_per_team=1)
    builders.play_round(builders.next_round(cup))
    desk.post("/desk/cup/settings/finish/", {"finish": ""})
    assert Tournament.objects.get().finished_at
    addresses = [logo.get_absolute_url() for logo in images.brand(cup).logos.all()]
    for page in (
        "/t/cup/",
        "/t/cup/rounds/1/",
        "/t/cup/screen/",
        "/desk/cup/hall/standings/",
        "/desk/cup/hall/diplomas/",
    ):
        text = desk.get(page).text
        assert [f'src="{address}"' in text for address in addresses] == [True, True], page


def test_an_archive_carries_them_unchanged_and_is_checked_like_any_picture():
    cup = images.brand(builders.tournament(0), sponsors=2)
    archive = write_archive(cup.pk)
    copy = import_archive(archive.encode(), slug="copy")
    kept = "sponsor", "name", "jpeg"
    assert list(copy.logos.values_list(*kept)) == list(cup.logos.values_list(*kept))
    for fault in {"jpeg": b64encode(b"<script>").decode()}, {"jpeg": "ñ"}, {"sponsor": False}:
        document = json.loads(archive)
        document["logos"][2] |= fault
        with pytest.raises(Refusal, match=r"\$\.logos\[2\]") as refused:
            import_archive(json.dumps(document).encode(), slug="other")
        assert refused.value.code == "faulty_archive"


def test_a_copy_of_the_tournament_has_them_too(api):
    images.brand(builders.tournament(0))
    api.post("/api/v1/tournaments/", {"name": "Next", "copy_of": "cup"})
    assert [logo["name"] for logo in api.get("/api/v1/tournaments/next/logos/").json()] == ["", "S1"]
