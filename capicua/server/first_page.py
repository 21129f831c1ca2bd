"""Opens the page that somebody who has just started Capicúa should see."""

import os
import sys
import threading
import webbrowser

from django.conf import settings
from django.urls import reverse

from tournaments.accounts.credentials import needs_setup, new_setup_key


def first_page(port: int) -> str:
    """Returns the home page, or else a new set-up link, which replaces the last one."""
    path = reverse("setup", args=[new_setup_key()]) if needs_setup() else reverse("home")
    return f"{settings.PUBLIC_URL or f'http://127.0.0.1:{port}'}{path}"


def open_in_browser(link: str) -> None:
    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        opening = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
        opening.start()
        # A second start ends right after this, and some browsers do not return until they are closed.
        opening.join(timeout=1)
