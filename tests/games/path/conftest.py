import pytest

from games import registry
from tests.games.path.sample import TRACK, Sample


@pytest.fixture
def sample(monkeypatch):
    monkeypatch.setattr(registry, "tracks", {TRACK: Sample()})
