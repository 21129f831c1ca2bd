import atexit
import multiprocessing
import os
import shutil
import tempfile

# The tests must never meet anybody's real data folder.
IS_SIDE_PROCESS = bool(multiprocessing.parent_process() and "CAPICUA_TEST_DATABASE" in os.environ)
if not IS_SIDE_PROCESS:
    os.environ["CAPICUA_HOME"] = tempfile.mkdtemp(prefix="capicua-tests-")
    atexit.register(shutil.rmtree, os.environ["CAPICUA_HOME"], ignore_errors=True)
# Nor anybody's Redis or public address: the tests of the server set-up start their own.
for variable in ("REDIS_URL", "CAPICUA_URL", "CAPICUA_PROXIES", "CAPICUA_HOSTS"):
    os.environ.pop(variable, None)
# Playwright keeps an event loop running in the thread that also builds the tests' tournaments.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from capicua.settings import *  # noqa: E402, F403
from capicua.settings import DATABASES, HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as on a laptop: a database in memory locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

if IS_SIDE_PROCESS:
    DATABASES["default"]["NAME"] = os.environ["CAPICUA_TEST_DATABASE"]

# A connection that a server's thread kept would stop the tests' database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
