"""The real computer player on a real server, with its processes killed under it."""

import psutil
import pytest

from tests.remote import Remote
from tests.server import Server
from tests.waiting import has_ended, until

OPTIONS = {"game": 1, "deal": "picked", "squares": "- - -> -> x x x y y w w i i e e"}
ACTIONS = "SELECT action FROM validity_event WHERE seat = 2"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def make_it_think(server):
    """The search process, caught before it has answered its first cue."""
    ana = Remote(server)
    room = ana.post("/", name="Ana", game="validity")
    ana.post(room + "computers/", strength="novice", seat=2)
    ana.post(room + "start/", **OPTIONS)
    ana.post(room + "act/", action="move", square="x", place="reject", seen=0)

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [child for child in children if "games.engine.worker" in "".join(child.cmdline())]

    return until(workers)[-1]


def assert_it_plays_on(server):
    [(action,), *_] = until(lambda: server.sql(ACTIONS))
    assert "timeout" not in action


def test_a_killed_search_process_loses_no_game(server):
    make_it_think(server).kill()
    assert_it_plays_on(server)
    assert "The search was killed" in server.log.read_text()


def test_a_computer_player_resumes_after_a_restart(server):
    worker = make_it_think(server)
    server.kill()
    until(lambda: has_ended(worker))
    assert not server.sql(ACTIONS)
    # The dead process's lease would otherwise take eight seconds to run out.
    server.sql("UPDATE games_job SET run_at = datetime(run_at, '-8 seconds')")
    server.start()
    assert_it_plays_on(server)
