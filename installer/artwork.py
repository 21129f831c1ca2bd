"""Draws the installer's pictures from the window's icon."""

from pathlib import Path

from PIL import Image, ImageDraw

from installer.build import ROOT

FELT, IVORY, PIP = "#12472f", "#fbf6e6", "#1d211e"
ICON_SIZES = (16, 24, 32, 48, 64, 256)
# NSIS's panel is 164 by 314. This is drawn at eight times that and stored at twice, for dense screens.
PANEL, DRAWN, STORED = (164, 314), 8, 2
FIVE = ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))


def draw(folder: Path) -> None:
    with Image.open(ROOT / "capicua/server/window/screens/icon.png") as icon:
        icon.save(folder / "capicua.ico", sizes=[(size, size) for size in ICON_SIZES])
    _double_five().save(folder / "panel.bmp")


def _double_five() -> Image.Image:
    panel = Image.new("RGB", (PANEL[0] * DRAWN, PANEL[1] * DRAWN), FELT)
    pen = ImageDraw.Draw(panel)
    x, y, half = panel.width / 2, panel.height / 2, 42 * DRAWN
    pen.rounded_rectangle((x - half, y - 2 * half, x + half, y + 2 * half), half / 4, IVORY)
    pen.line((x - 0.8 * half, y, x + 0.8 * half, y), PIP, 2 * DRAWN)
    for middle in y - half, y + half:
        for across, down in FIVE:
            pen.circle((x + across * half / 2, middle + down * half / 2), half / 6, PIP)
    return panel.reduce(DRAWN // STORED)
