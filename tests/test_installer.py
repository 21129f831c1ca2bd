"""The parts of the build that need no tools. `.ci/try-installer` tries the whole of it."""

import subprocess
import sys

import pytest

from installer import licences, wheels
from tests.paths import ROOT


def test_each_missing_tool_is_named(tmp_path):
    build = [sys.executable, ROOT / "installer" / "build.py"]
    done = subprocess.run(build, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, "nsis" in done.stderr, "micromamba is missing" in done.stderr) == (1, True, True)


def test_markers_are_read_for_windows():
    pins = "# A note.\ndjango==5.2\ncolorama==0.4 ; os_name == 'nt'\njeepney==0.9 ; sys_platform != 'win32'\n"
    assert wheels.for_windows(pins) == ["django==5.2", "colorama==0.4"]


def test_a_wheel_without_a_licence_stops_the_build(tmp_path):
    wheel = tmp_path / "tiles-1.0.dist-info"
    wheel.mkdir()
    (wheel / "METADATA").write_text("Name: tiles\nVersion: 1.0\n")
    (wheel / "RECORD").write_text("tiles-1.0.dist-info/METADATA,,\n")
    with pytest.raises(SystemExit, match="tiles"):
        licences.gather(tmp_path / "licences", tmp_path, [], tmp_path)

    (wheel / "COPYING").write_text("Use it freely.")
    (wheel / "RECORD").write_text("tiles-1.0.dist-info/COPYING,,\n")
    licences.gather(tmp_path / "licences", tmp_path, [], tmp_path)
    assert (tmp_path / "licences" / "tiles" / "COPYING").read_text() == "Use it freely."
