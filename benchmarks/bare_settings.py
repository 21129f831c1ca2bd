"""The site's own settings, and one more route."""

from capicua.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare_urls"
