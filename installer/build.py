#!/usr/bin/env python3
"""Builds the Windows installer into dist/, on Linux. It needs nsis and micromamba, and installs nothing itself."""

import argparse
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "python=3.13"
MOST_BYTES = 50_000_000
TOOLS = {
    "makensis": "On Debian or Ubuntu, install the package nsis.",
    "micromamba": "It fetches Python for Windows from conda-forge. Install it, and put it on the PATH.",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress less, which is enough for a trial")
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER", help="in place of dist/")
    options = parser.parse_args()
    if missing := [f"{tool} is missing. {cure}" for tool, cure in TOOLS.items() if not shutil.which(tool)]:
        sys.exit("\n".join(missing))
    try:
        with tempfile.TemporaryDirectory(prefix="capicua-installer-") as scratch:
            installer = build(Path(scratch), options.into.resolve(), quick=options.quick)
    except subprocess.CalledProcessError as error:
        sys.exit(f"No installer was made: {Path(error.cmd[0]).name} failed, and has said why above.")
    print(f"{installer} ({installer.stat().st_size / 1e6:.1f} MB)")


def build(scratch: Path, folder: Path, *, quick: bool) -> Path:
    windows, host, payload = scratch / "windows", scratch / "host", scratch / "payload"
    # A DLL of Python's is given the name of its folder, which would otherwise be one of this machine's.
    conda_environment(windows, "--platform", "win-64", "--relocate-prefix", "/capicua", PYTHON)
    # Only the same version of Python can compile modules for the one that is bundled.
    conda_environment(host, PYTHON, "pip", "packaging", "pefile", "pillow")
    subprocess.run([host / "bin" / "python", "-m", "installer.payload", windows, payload], cwd=ROOT, check=True)

    version = runpy.run_path(str(ROOT / "capicua" / "__init__.py"))["__version__"]
    made = scratch / f"capicua-{version}-setup.exe"
    facts = {"VERSION": version, "PAYLOAD": payload, "OUTPUT": made, "COMPRESSOR": "zlib" if quick else "/SOLID lzma"}
    definitions = [f"-D{name}={value}" for name, value in facts.items()]
    script = ROOT / "installer" / "capicua.nsi"
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script], check=True)
    if not quick and made.stat().st_size >= MOST_BYTES:
        sys.exit(f"The installer has {made.stat().st_size:,} bytes, and must stay under {MOST_BYTES:,}.")
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(made, folder / made.name))


def conda_environment(folder: Path, *wanted: str) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    # Copies, since a change to a linked file would change micromamba's cache.
    subprocess.run([*create, "--always-copy", "--prefix", str(folder), *wanted], check=True)


if __name__ == "__main__":
    main()
