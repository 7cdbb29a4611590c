import asyncio
import gc
import os

import pytest
from channels.layers import channel_layers
from django.conf import settings as django_settings
from hypothesis import HealthCheck, settings

from tests import migrated
from tests.courses import instructor, new_course
from tests.services import PostgreSQL, Redis, require
from tests.tables import Visitor

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Thousands of collected tests make each full collection slow.
gc.set_threshold(20_000, 20, 20)

# Playwright keeps an event loop in the test thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.fixture(autouse=True)
def _no_browser_loop(request):
    """That loop outlasts the browser tests, and would refuse a later test's `async_to_sync`."""
    if "playwright" in request.fixturenames:
        yield
        return
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


@pytest.fixture(autouse=True)
def _django_db_marker(_no_browser_loop, _django_db_marker):
    """Django keeps another connection while a loop runs. So the loop must go before pytest-django
    begins a marked test's transaction, or the test would wait for its own lock."""


def belongs_on_services(item):
    """MOOTHALL_TEST_SERVICES=chosen takes the marked tests that use the database, and =all any."""
    marks = {mark.name for mark in item.iter_markers()}
    uses_database = "django_db" in marks or {"db", "transactional_db"} & set(item.fixturenames)
    everything = os.environ["MOOTHALL_TEST_SERVICES"] == "all"
    return uses_database and (everything or marks & {"second_pass", "row_locks"})


def pytest_collection_modifyitems(config, items):
    if django_settings.TESTS_ON_SERVICES:
        kept = [item for item in items if belongs_on_services(item)]
    else:
        kept = [item for item in items if not item.get_closest_marker("row_locks")]
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


@pytest.fixture(scope="session")
def postgres():
    """Shared, so take a `new_database()`, and start one of your own to stop."""
    require(PostgreSQL.program)
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    require(Redis.program)
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix, request):
    if django_settings.TESTS_ON_SERVICES:
        database, layer = (request.getfixturevalue(name) for name in ("postgres", "redis"))
        django_settings.DATABASES["default"].update(HOST="127.0.0.1", PORT=database.port)
        django_settings.CHANNEL_LAYERS["default"]["CONFIG"]["hosts"] = [layer.url]
        channel_layers.backends.clear()
    else:
        migrated.copy_to(django_settings.DATABASES["default"]["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    return not django_settings.TESTS_ON_SERVICES


@pytest.fixture
def teacher(db):
    return instructor("Ida")


@pytest.fixture
def course(teacher):
    return new_course(teacher)


@pytest.fixture
def ana(db):
    """The host."""
    return Visitor("Ana")


@pytest.fixture
def ben(db):
    return Visitor("Ben")


@pytest.fixture
def chi(db):
    return Visitor("Chi")


@pytest.fixture
def outsider(db):
    return Visitor("Oz")


@pytest.fixture
def stranger(db):
    """Not even a guest."""
    return Visitor()
