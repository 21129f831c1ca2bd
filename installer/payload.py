"""Lays out all that the installer carries. build.py runs this with a Python of the version that it bundles."""

import compileall
import py_compile
import sys
from pathlib import Path

from installer import artwork, licences, runtime, wheels


def main(windows: Path, payload: Path) -> None:
    program = payload / "program"
    packages = program / "Lib" / "site-packages"
    runtime.copy_python(windows, program)
    wheels.install(packages)
    libraries = runtime.copy_libraries(windows, program)
    licences.gather(program / "licences", windows, [Path("python.exe"), *libraries], packages)
    artwork.draw(payload)
    _compile(program)


def _compile(program: Path) -> None:
    """Nobody edits these sources, so Python need not compare their times, which an installer may change."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(program, quiet=1, workers=0, stripdir=str(program), invalidation_mode=unchecked):
        sys.exit("A module does not compile.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
