import re
from datetime import timedelta
from html import unescape

import pytest
from django.http import QueryDict
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.refusals import Refusal
from games.engine.table import REFEREE
from games.models import Room
from games.registry import plugin_of
from plainlang.actions.notepad import drafted_solution
from plainlang.display.answers import spell_out
from plainlang.engine.actions import Solve
from plainlang.forms.board import MAX_NOTES, read_board_form
from plainlang.logic.questions import read_answer, read_question
from plainlang.logic.statements import Signed
from tests.tables import Visitor, fresh, lobby

pytestmark = pytest.mark.django_db

NORM = "(a & (b V c)) > (d & (e > f))"


class Table:
    """Three players on Allen's first match."""

    def __init__(self, match="allen-1", **options):
        self.players = [Visitor(name) for name in ("Ana", "Ben", "Chi")]
        self.room = lobby(*self.players, game="plainlang")
        response = self.players[0].post("start_room", self.room.code, match=match, **options)
        assert response.status_code == 200, response.text

    def act(self, seat, action, **data):
        seen = len(plugin_of(self.room).fold(fresh(self.room)).plays)
        response = self.players[seat - 1].act(self.room, action, seen=seen, **data)
        assert response.status_code == 200, response.text

    def play(self, *moves):
        for move in moves:
            seat, place, letter = move.split()
            self.act(int(seat), "play", place=place, letter=letter)

    def reads(self, seat=None):
        visitor = self.players[seat - 1] if seat else Visitor()
        return " ".join(unescape(re.sub("<[^>]*>", "", visitor.sees(self.room))).split())


def test_each_seat_is_offered_only_what_it_may_do():
    table = Table()
    assert "Choose the first goal" in table.reads(1)
    assert "Permit " not in table.reads(1)
    table.play("1 goal f")
    offers = ("Ask a question…", "Challenge…", "Force-out…", "Your notepad")
    offered = {seat: [offer in table.reads(seat) for offer in offers] for seat in (1, 2, 3, None)}
    assert offered == {
        1: [False, False, False, True],
        2: [True, True, True, True],
        3: [False, True, False, True],
        None: [False, False, False, False],
    }


def test_a_challenge_of_an_earlier_play_is_settled_on_the_earlier_mat():
    table = Table()
    table.play("1 goal d", "2 permitted a", "3 forbidden e")
    assert "Chi let it pass. For the mat as it was then, you must write" in table.reads(1)
    table.act(1, "challenge", kind="CA", earlier=2)
    assert "You must write, on your own," in table.reads(2)
    table.act(2, "join mover")
    page = table.reads(1)
    assert "the mat as it was after play 2" in page
    assert "What Ben could have played instead" in page
    table.act(1, "solution", conditions=["a", "b"], letter="e", place="permitted", bonus="c")
    assert "OK move: forbade c (“you work in the neighbourhood”) as a bonus" in table.reads()
    assert "holds" not in table.reads().partition("Solutions, to be marked")[2]


def test_the_result_explains_each_solution_and_score_and_can_be_replayed():
    table = Table()
    table.play("1 goal d", "2 permitted a")
    table.act(3, "force-out")
    table.act(1, "solution", conditions=["a", "b"])
    table.act(2, "solution", conditions=["a"])
    table.act(3, "pass")
    table.act(1, "guess", guess="a > d")
    table.act(2, "guess", guess=NORM)
    table.act(3, "guess", guess="b > d")
    page = table.reads()
    assert "Ben wins. Ben found the norm: 31 points to 8." in page
    assert "Ana's solution holds" in page
    assert "IT IS NOT SO THAT you may plant a plot" in page.partition("A case in which it fails")[2]
    assert "Chi passed" in page
    assert "Found the norm: 25" in page
    replay = Visitor().get("replay", table.room.code).text
    assert replay.count("data-caption=") == 9
    ids = re.findall(r' id="([^"]*)"', replay)
    assert len(ids) == len(set(ids))


@pytest.mark.second_pass
def test_a_player_who_is_late_twice_can_be_removed():
    table = Table(stall_seconds=60)
    assert "Call “stall” on Ana" in table.reads(2)
    table.act(2, "stall")
    for _ in range(2):
        assert "Remove Ana for stalling" not in table.reads(2)
        Room.objects.update(deadline=timezone.now() - timedelta(seconds=1))
        assert "Ana lost a point for stalling" in table.reads(2)
    assert "Remove Ana for stalling" in table.reads(2)
    table.act(2, "remove", target=1)
    table.act(3, "resign")
    assert "Ben wins" in table.reads()


def test_giving_up_before_a_challenge_shows_the_norm_and_no_scores():
    table = Table()
    table.act(1, "give-up")
    assert "Ready to give up: Ana." in table.reads(2)
    table.act(2, "give-up")
    table.act(3, "give-up")
    page = table.reads()
    assert "No result. Everyone gave up" in page
    assert NORM in page
    assert "points were scored" not in page


def test_a_solution_is_kept_as_it_is_picked():
    table = Table()
    table.play("1 goal d", "2 permitted a")
    table.act(3, "force-out")
    ana, route = table.players[0], ("plainlang:draft", table.room.code)
    assert ana.post(*route, action="solution", conditions=["a", "Nb"]).status_code == 204
    assert drafted_solution(table.room, 1) == Solve(1, frozenset({Signed("a"), Signed("b", True)}))
    assert drafted_solution(table.room, 2) is None
    ana.post(*route, action="solution")
    assert drafted_solution(table.room, 1) is None


def test_a_notepad_is_its_owners_alone():
    table = Table()
    ana, ben, _ = table.players
    route = ("plainlang:notepad", table.room.code)
    assert ana.post(*route, text="<b>d</b>\0 is a result").status_code == 204
    assert ana.post(*route, text="x" * (MAX_NOTES + 1)).status_code == 422
    assert ana.post(*route).status_code == 422
    assert "&lt;b&gt;d&lt;/b&gt; is a result" in ana.get(*route).text
    assert "is a result" not in ben.get(*route).text
    assert Visitor("Dee").get(*route).status_code == 403
    assert Visitor().post(*route, text="").status_code == 403


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        (
            ".ab > .c",
            "N Y -",
            "one of “a”, “b” is not a condition. Yes, “c” is a result. The third",
        ),
        ("ab > c", "N N Y", "are not exactly “a”, “b”. The results are not exactly “c”. These"),
        (".a > cd", "Y Y N", "The results are exactly “c”, “d”. These conditions do not"),
    ],
)
def test_an_answer_is_spelled_out(question, answer, words):
    parts = spell_out(read_question(question), read_answer(answer))
    assert " ".join(part.mark for part in parts) == answer
    assert words in " ".join(part.words for part in parts)


ACTIONS = ["play", "ask", "guess", "challenge", "force-out", "solution", "ruling", "remove", "x"]
FIELDS = "letter place bonus seen conditions results conditions_scope results_scope kind earlier"
VALUES = ["", "a", "Na", "v", "ab", "goal", "among", "CA", "1", "9" * 30, "\0", "Y", "MORE"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([1, REFEREE]),
    st.sampled_from(ACTIONS),
    st.dictionaries(
        st.sampled_from([*FIELDS.split(), "reaches", "ultimate", "target", "guess"]),
        st.sampled_from(VALUES),
    ),
)
def test_any_form_is_an_action_of_its_own_seat_or_a_refusal(seat, action, fields):
    data = QueryDict(mutable=True)
    data.update({"action": action, **fields})
    try:
        made = read_board_form(seat, data)
    except Refusal:
        return
    assert made.seat == seat
