"""Asks a running Capicúa for a demo's page and for all that the page loads."""

import re
import sys
from urllib.request import Request, urlopen


def fetch(address: str, language: str = "en") -> str:
    with urlopen(Request(address, headers={"Accept-Language": language}), timeout=60) as answer:
        return str(answer.read().decode())


site, slug = sys.argv[1:]
page = fetch(f"{site}/t/{slug}/")
files = re.findall(r'"(/static/[^"]+)"', page)
assert "Champion" in page
assert any(path.endswith(".css") for path in files)
assert all(fetch(site + path) for path in files)
assert "Clasificación" in fetch(f"{site}/t/{slug}/", "es")
assert 'lang="pl"' in (polish := fetch(f"{site}/login/", "pl"))
assert "Zaloguj" in polish
assert "/api/v1/games/" in fetch(f"{site}/api/v1/schema/")
(picture, *_others) = re.findall(r'src="(/help/es/pictures/[^"]+)"', fetch(f"{site}/help/directors/", "es"))
assert urlopen(site + picture, timeout=60).read().startswith(b"\x89PNG")
print(f"it serves the help, a tournament and its {len(files)} static files.")
