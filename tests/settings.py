import os
import tempfile

from jinja2 import StrictUndefined

_data = tempfile.TemporaryDirectory(prefix="moothall-tests-")
os.environ["MOOTHALL_DATA"] = _data.name

# Whatever the environment names, tests reach only the servers that they start.
for _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "MOOTHALL_URL", "MOOTHALL_BEHIND_PROXY"):
    os.environ.pop(_name, None)
TESTS_ON_SERVICES = bool(os.environ.get("MOOTHALL_TEST_SERVICES"))
if TESTS_ON_SERVICES:
    # Sockets that do not exist, until conftest.py has started the servers.
    os.environ["DATABASE_URL"] = "postgres://moothall@unset/postgres"
    os.environ["REDIS_URL"] = f"unix://{_data.name}/redis"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, TEMPLATES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads that race need SQLite's real locks.
    DATABASES["default"]["TEST"] = {"NAME": os.path.join(_data.name, "test.sqlite3")}
else:
    DATABASES["default"]["HOST"] = _data.name
# A server shows nothing for a name that a piece was not given. Here that is a failure.
TEMPLATES[1]["OPTIONS"]["undefined"] = StrictUndefined
QUOTA_SCALE = 100  # tests/guards/ tries the real quotas.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test client would list every static file.
