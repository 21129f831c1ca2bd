"""Picture files, made as the tests need them."""

import io

from PIL import Image

from files.logos.logo_changes import add_sponsor, set_logo
from tests import builders


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 20), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def opened(content):
    return Image.open(io.BytesIO(content))


def brand(cup, sponsors=1):
    """Gives it a red logo, and blue sponsors called S1, S2 and so on."""
    set_logo(cup.pk, plain("red", (400, 200)), builders.director())
    for number in range(1, sponsors + 1):
        add_sponsor(cup.pk, f"S{number}", plain("blue", (400, 100)), builders.director())
    return cup
