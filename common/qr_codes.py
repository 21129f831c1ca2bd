"""Draws QR codes."""

import segno
from django.utils.safestring import SafeString


def qr_svg(url: str) -> SafeString:
    """Draws a code that is black on white in either theme, and as wide as its container."""
    code = segno.make(url, error="m", micro=False)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", border=4, svgclass="qr", lineclass=None))
