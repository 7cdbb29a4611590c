import pytest

from tests import migrated
from tests.games.backups.sites import Site, fill


@pytest.fixture(scope="package")
def original(tmp_path_factory, django_db_blocker):
    """A site with all three games and a graded course, and its backup. Tests leave both alone."""
    with django_db_blocker.unblock(), Site(tmp_path_factory.mktemp("original")) as site:
        migrated.copy_to(site.sqlite)
        site.cast = fill()
        site.file = site.back_up()
    return site


@pytest.fixture(autouse=True)
def _own_databases(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def empty(tmp_path):
    return Site(tmp_path / "empty")


@pytest.fixture
def copy(original, tmp_path):
    with Site(tmp_path / "copy") as site:
        site.run("restore", original.file)
    return site
