import os
import shutil
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["root_packages"]
CASES = ROOT / "tests" / "cases"
PUBLISHED = ROOT.parent / "shared" / "published"

# Figures that others published are not ours to copy, so they are read only where someone has put them.
needs_published = pytest.mark.skipif(not PUBLISHED.is_dir(), reason="the published figures are not beside the project")

# The headless shell is the same Chromium, and takes half the time.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
