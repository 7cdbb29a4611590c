import asyncio

from tests.benchmarks.plumbing.__main__ import PIECES, SwitchedServer, play


def test_moves_can_be_played_without_each_piece(tmp_path):
    with SwitchedServer(tmp_path) as server:
        costs = asyncio.run(play(server, PIECES, rounds=1, moves=2))
        assert server.sql("SELECT count(*) FROM games_room WHERE last_event = 3") == [(len(costs),)]
        assert "Traceback" not in server.log.read_text()
    assert list(costs) == [None, *PIECES]
