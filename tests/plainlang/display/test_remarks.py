import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from plainlang.display.remarks import ShownRemark
from plainlang.search.review import review
from tests.plainlang.engine.tables import NORM, OPENING, after, table


def shown_last(lines):
    """The card for the last of these actions, in a match that the host then ends."""
    state = table(lines)
    (remark,) = (each for each in review(after(state, "0 end")) if each.event == len(state.log))
    context = {"shown": ShownRemark(remark, state, state.match.norm), "note": {"name": "Ben"}}
    return " ".join(strip_tags(render_to_string("plainlang/remark.html", context)).split())


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (f"{OPENING} / 2 challenge P", ["Ben challenged", "That was false", "Challenge A:"]),
        (
            f"{OPENING} / 2 challenge A",
            ["did not go on to prove", "“forbid b”", "sentence e holds"],
        ),
        ("1 goal f / 3 challenge A", ["No solution is within one", "Wait, and do not challenge"]),
        ("1 goal f / 2 force-out", ["Ben declared force-out", "A safe play instead"]),
        ("1 goal a / 2 challenge P / 3 join mover", ["side was the one to join", "the goal a"]),
        (
            f"{OPENING} / 2 challenge A / 3 join mover / 2 pass",
            ["lost by not writing", "A solution that holds", "With this OK move Forbidden"],
        ),
        (f"{OPENING} / 2 forbid b", ["A CA-flub", "Move 4 was an A-flub", "Challenge A:"]),
        ("1 goal f / 2 guess a > f", ["Ben guessed: IF a, THEN f. When", "Take this case"]),
        (f"1 goal f / 2 guess {NORM}", ["This is the norm"]),
    ],
)
def test_a_card_gives_the_reason_and_what_was_better(lines, words):
    card = shown_last(lines)
    for each in words:
        assert each in card
