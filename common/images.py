"""Turns a picture that somebody sent into a small JPEG that holds nothing but its pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from common.long_work import step_aside
from common.refusals import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
MOST_MEGAPIXELS = 50
READ_IN_PLACE_PIXELS = 4_000_000
LONGEST_SIDE = 640
# Noise, which packs worst, takes about 880 kB.
MOST_STORED_BYTES = 1_000_000
# A cut-out whose darker parts are all lighter than this would vanish on white.
PALE = 200
MOSTLY_OPAQUE = 230
DARK_GROUND = "#12472f"


def as_small_jpeg(content: bytes) -> bytes:
    """The result is upright and opaque, and has none of the original's metadata, such as where it was taken."""
    with _opened(content, FORMATS) as image:
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise _too_many_pixels()
        image.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
        if image.width * image.height > READ_IN_PLACE_PIXELS:
            step_aside(_("Reading the picture…"))
        ImageOps.exif_transpose(image, in_place=True)
        # Converting 16 bits of grey to 8 would cut them off at white.
        colours = (image.point(lambda grey: grey / 256) if image.mode == "I;16" else image).convert("RGBA")
    written = io.BytesIO()
    _on_a_ground(colours).save(written, "JPEG", quality=88, subsampling=0)
    return written.getvalue()


def check_small_jpeg(content: bytes) -> None:
    """Checks a picture that another installation stored. Encoding it again would blur it at every move."""
    with _opened(content, ("JPEG",)) as image:
        if max(image.size) > LONGEST_SIDE or len(content) > MOST_STORED_BYTES:
            message = _("A stored picture may have at most %(pixels)s pixels a side, and %(size)s kB.")
            raise Refusal(message % {"pixels": LONGEST_SIDE, "size": MOST_STORED_BYTES // 1000}, code="limit")
        image.load()


@contextmanager
def _opened(content: bytes, formats: tuple[str, ...]) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(content), formats=formats) as image:
            yield image
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except UnidentifiedImageError as error:
        message = _("This is not a JPEG, PNG, WebP, GIF or BMP picture. Save it as one, or take a screenshot of it.")
        raise Refusal(message, code="not_a_picture", field="file") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(_("The picture is damaged or incomplete."), code="damaged", field="file") from error


def _too_many_pixels() -> Refusal:
    message = _("The picture is over the limit of %(limit)s megapixels.")
    return Refusal(message % {"limit": MOST_MEGAPIXELS}, code="limit", field="file")


def _on_a_ground(colours: Image.Image) -> Image.Image:
    """Evens out a cut-out's empty margins, and lays it on a ground that it shows against."""
    if not (filled := colours.getbbox()):
        raise Refusal(_("The picture is empty."), code="empty", field="file")
    small = colours.crop(filled)
    is_cut_out = ImageStat.Stat(small.getchannel("A")).mean[0] < MOSTLY_OPAQUE
    if is_cut_out:
        small = ImageOps.expand(small, min(small.size) // 12)
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    opacity = small.getchannel("A")
    greys = small.convert("L").histogram(opacity)
    is_pale = sum(greys[:PALE]) < sum(greys) / 20
    ground = Image.new("RGB", small.size, DARK_GROUND if is_cut_out and is_pale else "white")
    ground.paste(small, mask=opacity)
    return ground
