"""Takes from conda-forge's Python for Windows what Capicúa runs on, laid out so that it needs no variable set."""

import shutil
import sys
from pathlib import Path

import pefile

VERSION = f"{sys.version_info.major}{sys.version_info.minor}"
PROGRAMS = ("python.exe", "pythonw.exe", "python3.dll", f"python{VERSION}.dll")
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "test", "ensurepip", "venv", "idlelib", "turtledemo", "pydoc_data"),
    *("_test*", "_ctypes_test.pyd", "xxlimited*", "*.ico", "demos", "images", "tzdata"),
)
# Windows 10 and later have the C runtime, and use their own copy whatever a program brings.
PART_OF_WINDOWS = ("api-ms-", "ucrtbase")


def copy_python(windows: Path, program: Path) -> None:
    for folder in "Lib", "DLLs":
        shutil.copytree(windows / folder, program / folder, ignore=UNUSED)
    # Where tkinter looks for them when TCL_LIBRARY is not set.
    for folder in "tcl8", "tcl8.6", "tk8.6":
        shutil.copytree(windows / "Library" / "lib" / folder, program / "tcl" / folder, ignore=UNUSED)
    for name in PROGRAMS:
        shutil.copy(windows / name, program)
    # With this file Python ignores PYTHONPATH, the registry, and the packages of any other Python on the computer.
    (program / f"python{VERSION}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n", encoding="ascii")


def copy_libraries(windows: Path, program: Path) -> list[Path]:
    """Copies each DLL that something in the program asks for, and returns their paths within `windows`.

    A trial cannot show that one is missing, since Wine has its own Visual C++ runtime and a new Windows has none.
    """
    offered = {path.name.lower(): path for path in (windows / "Library" / "bin").glob("*.dll")}
    unread = [path for path in program.rglob("*") if path.suffix in (".exe", ".dll", ".pyd")]
    copied = []
    while unread:
        for name in _imports(unread.pop()):
            if not name.startswith(PART_OF_WINDOWS) and (library := offered.pop(name, None)):
                unread.append(Path(shutil.copy(library, program)))
                copied.append(library.relative_to(windows))
    return copied


def _imports(binary: Path) -> list[str]:
    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories(
            [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True
        )
        return [entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())]
