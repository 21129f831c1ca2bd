"""The language that the computer is set to. run.py reads this before anything is installed, on any Python 3."""

import locale
import os
import sys

SPOKEN = ("en", "es", "pl")
# In the order that gettext asks them.
VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def computer_language() -> str:
    """One of SPOKEN; English where the computer's is none of them."""
    setting = next(filter(None, map(os.environ.get, VARIABLES)), "")
    if sys.platform == "win32" and not setting:
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wanted = (name.replace("-", "_").replace(".", "_").split("_")[0].lower() for name in setting.split(":"))
    return next((language for language in wanted if language in SPOKEN), "en")
