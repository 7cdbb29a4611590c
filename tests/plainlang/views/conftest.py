import pytest

from plainlang.models.matches import AuthoredMatch
from tests.plainlang.samples import FORM


@pytest.fixture
def key(ana):
    """A public match of Ana's."""
    ana.post("plainlang:new_match", **FORM)
    return AuthoredMatch.objects.get().key
