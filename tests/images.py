"""Picture files, made as the tests need them."""

import io

from PIL import Image


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 20), format="PNG"):
    return saved(Image.new("RGB", size, colour), format)


def opened(content):
    return Image.open(io.BytesIO(content))
