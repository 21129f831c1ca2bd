"""A search for a module's name finds it, and at most one other."""

from collections import Counter

from tests.paths import PACKAGES, ROOT

# Django's names for an app's parts. `pages` and `api` are its views.
CONVENTIONAL = {"__init__", "api", "forms", "models", "pages", "serializers", "settings", "tasks", "urls"}


def test_no_more_than_two_modules_share_a_name():
    modules = [path for name in PACKAGES for path in (ROOT / name).rglob("*.py") if "migrations" not in path.parts]
    names = Counter(path.stem for path in modules)

    assert len(modules) > 300
    assert {name for name, count in names.items() if count > 2} - CONVENTIONAL == set()
