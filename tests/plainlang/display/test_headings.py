"""What a match and a written solution are headed with."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from plainlang import shelf
from tests.plainlang.display.test_board import Table
from tests.tables import lobby

pytestmark = pytest.mark.django_db


def test_my_games_names_each_match_with_no_query_for_each(ana, ben):
    def listed(key):
        room = lobby(ana, ben, game="plainlang")
        ana.post("start_room", room.code, match=key)
        with CaptureQueriesContext(connection) as queries:
            assert escape(shelf.library()[key].title) in ben.get("my_games").text
        return len(queries)

    assert listed("allen-1") == listed("allen-2")


@pytest.mark.parametrize(
    ("conditions", "heading"),
    [("ace", "solution holds, but the OK move fails"), ("ac", "solution fails")],
)
def test_a_wrong_ok_move_is_told_from_a_wrong_solution(conditions, heading):
    table = Table()
    table.play("1 goal f", "2 permitted a", "3 permitted c")
    table.act(1, "challenge", kind="A")
    table.act(2, "join mover")
    table.act(1, "solution", conditions=list(conditions), letter="e", place="forbidden")
    for seat in (1, 2, 3):
        table.act(seat, "give-up")
    assert f"Your {heading}" in table.reads(1)
    assert f"Ana's {heading}" in table.reads(2)
