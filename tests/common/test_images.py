import random

import pytest
from PIL import Image, ImageDraw

from common.images import as_small_jpeg, check_small_jpeg
from common.refusals import Refusal
from tests.images import opened, plain, saved

RED, WHITE, FELT = (255, 0, 0), (255, 255, 255), (0x12, 0x47, 0x2F)
ORIENTATION, CAMERA = 0x0112, 0x010F


def stored(content):
    return opened(as_small_jpeg(content))


def near(colour):
    return pytest.approx(colour, abs=6)


def refusal_of(read, content):
    with pytest.raises(Refusal) as refused:
        read(content)
    return refused.value.code


@pytest.mark.parametrize(
    "kind", ["JPEG RGB", "JPEG CMYK", "PNG RGB", "PNG RGBA", "PNG P", "WEBP RGBA", "GIF P", "BMP RGB", "BMP P"]
)
def test_red_stays_red_however_it_was_saved(kind):
    format, mode = kind.split()
    image = stored(saved(Image.new("RGB", (1280, 320), RED).convert(mode), format))
    assert (image.format, image.size, image.getpixel((9, 9))) == ("JPEG", (640, 160), near(RED))


def test_a_scan_in_sixteen_bits_of_grey_is_not_washed_out():
    assert stored(saved(Image.new("I;16", (20, 20), 0x4000))).getpixel((9, 9)) == near((64, 64, 64))


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, CAMERA: "Ana's phone"})
    content = as_small_jpeg(saved(Image.new("RGB", (60, 20)), "JPEG", exif=exif, comment="Ana's house") + b"Ana")
    assert opened(content).size == (20, 60)
    assert b"Ana" not in content


@pytest.mark.parametrize(("ink", "ground"), [("navy", WHITE), ("white", FELT)])
def test_a_cut_out_loses_its_margins_and_gets_a_ground_that_it_shows_against(ink, ground):
    ring = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(ring).ellipse((200, 200, 319, 319), outline=ink, width=10)
    image = stored(saved(ring))
    assert (image.size, image.getpixel((70, 70))) == ((140, 140), near(ground))


def test_what_cannot_be_shown_is_refused_by_its_cause():
    noise = Image.frombytes("L", (99, 99), random.Random(1).randbytes(99 * 99))
    refused = {
        b"%PDF-1.7": "not_a_picture",
        b"<svg xmlns='http://www.w3.org/2000/svg'/>": "not_a_picture",
        plain(format="TIFF"): "not_a_picture",
        saved(noise)[:-900]: "damaged",
        saved(noise, "JPEG")[:-900]: "damaged",
        saved(Image.new("RGBA", (9, 9))): "empty",
        saved(Image.new("1", (8000, 6251))): "limit",
    }
    assert [refusal_of(as_small_jpeg, content) for content in refused] == list(refused.values())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_a_file_with_any_bytes_changed_is_read_or_refused(format, recwarn):
    chance, whole, outcomes = random.Random(1), plain(format=format), set()
    for _attempt in range(60):
        content = bytearray(whole)
        content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            outcomes.add(stored(bytes(content)).format)
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert outcomes <= {"JPEG", "not_a_picture", "damaged", "limit", "empty"}


def test_the_worst_that_is_stored_passes_the_check_of_another_installation():
    bits = bytes(255 * (byte & 1) for byte in random.Random(1).randbytes(640 * 640 * 3))
    check_small_jpeg(as_small_jpeg(saved(Image.frombytes("RGB", (640, 640), bits), "BMP")))
    assert refusal_of(check_small_jpeg, plain(size=(641, 9), format="JPEG")) == "limit"
    assert refusal_of(check_small_jpeg, plain(format="PNG")) == "not_a_picture"
