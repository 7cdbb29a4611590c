import json

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from validity.display.editor import Editor
from validity.display.feedback import annotated, review_json
from validity.display.layouts import layout_of
from validity.display.rule_reference import REFERENCE, reference
from validity.logic.books import LEMMON
from validity.logic.checker import check
from validity.logic.formulas import Atom
from validity.logic.rules import Rule, system

BARE = "(1) x → y A\n(2) x A\n(3) y 1,2 MPP"
FULL = "1 (1) x → y A\n2 (2) x A\n1,2 (3) y 1,2 MPP"


def reviewed(text, steps=True, foreign=None):
    return json.loads(json.dumps(review_json(text, system(2), steps, foreign)))


def states(answer):
    return [line["state"] for line in answer["lines"]]


def post(client, text, **options):
    return client.post(reverse("validity:review_proof", query=options), {"proof": text})


@pytest.mark.parametrize("game", [None, *range(1, 9)])
def test_the_reference_has_each_rule_of_the_game_with_an_example_that_is_right_in_it(game):
    entries = reference(system(game))
    assert {entry.rule for entry in entries} == system(game).rules
    for entry in entries:
        report = check("\n".join(" ".join(line) for line in entry.lines), system(game))
        assert report.error is None
        assert report.lines[-1].rule is entry.rule


def test_the_reference_names_the_squares():
    squares = {entry.rule: entry.squares for entry in REFERENCE}
    assert [squares[rule] for rule in (Rule.MTT, Rule.UI, Rule.DN)] == ["←e", "Λi", ""]


def test_annotations_are_filled_in_and_nothing_else_changes():
    assert annotated(BARE, system(1)) == FULL
    assert annotated("7 (1)  x→y\tA\n\n(2) x &", system(1)) == "1 (1)  x→y\tA\n\n(2) x &"
    assert annotated("1. x A", system(1)) == "1 (1) x A"


def test_steps_are_checked():
    answer = reviewed(BARE)
    assert [line["assumptions"] for line in answer["lines"]] == ["1", "2", "1,2"]
    assert answer["verdict"].endswith("x → y, x ⊢ y")
    wrong = reviewed(BARE.replace("MPP", "MTT"))
    assert states(wrong) == ["right", "right", "wrong"]
    assert wrong["typo"] == wrong["verdict"] == ""


@pytest.mark.parametrize("last", ["1,2 (3) z 1,2 MPP", "1 (3) y 1,2 MPP", "(3) y 1,2 SI 9"])
def test_with_steps_off_a_wrong_step_looks_like_a_right_one(last):
    text = FULL.replace("1,2 (3) y 1,2 MPP", last)
    right, wrong = reviewed(FULL, steps=False), reviewed(text, steps=False)
    assert wrong.pop("annotated") == text
    assert right.pop("annotated") == FULL
    del right["columns"], wrong["columns"]
    del right["lines"][-1]["spoken"], wrong["lines"][-1]["spoken"]
    assert right == wrong


@pytest.mark.parametrize("steps", [True, False])
def test_slips_are_always_flagged(steps):
    answer = reviewed("(1) w A\n(2) x & A", steps, lambda f: {"w"} if f == Atom("w") else ())
    assert states(answer) == ["typo", "typo"]
    assert answer["typo"] == "Line 1: The mat has no w."


@pytest.mark.parametrize("cited", ["?,1 MPP", "1,? MPP", "?,? MPP", "? DN"])
def test_the_gap_left_by_a_deleted_line_stays_in_its_column(cited):
    answer = reviewed(f"(1) x A\n(2) y {cited}")
    assert answer["columns"][1]["justification"] == cited
    assert "deleted" in answer["typo"]


def test_a_proof_past_the_limit_is_refused_and_kept():
    text = "(1) x A\n" * 201
    answer = reviewed(text)
    assert "200 lines" in answer["typo"]
    assert answer["columns"] is None
    assert answer["annotated"] == annotated(text, system(2)) == text


PIECES = ["(1)", "(2)", "1", "2.", ",", " ", "\n", "\r\n", "\u200b", "x", "->", "A", " DN", "?"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_any_text_gets_a_remark_for_each_line(text, steps):
    answer = reviewed(text, steps)
    assert len(answer["lines"]) == len(answer["columns"])
    assert annotated(annotated(text, system(2)), system(2)).split() == (
        annotated(text, system(2)).split()
    )


def test_a_draft_stays_text_in_the_page():
    editor = Editor('</textarea>"><b>', system(1), False, "/draft/", "key")
    page = render_to_string("validity/editor/editor.html", {"editor": editor})
    assert "<b>" not in page
    assert "MTT" in page
    assert "RAA" not in page


def test_the_page_needs_no_sign_in_and_no_database(client):
    assert "Check a proof" in client.get(reverse("validity:proof")).text
    assert (
        post(client, layout_of(LEMMON).example, annotations="typed")
        .json()["verdict"]
        .endswith("⊢ P → R")
    )


def test_the_options_decide_what_is_right(client):
    assert states(post(client, BARE, annotations="typed").json()) == ["wrong"] * 3
    both = "(1) x & y A\n(2) x 1 &E"
    assert states(post(client, both, game=1).json()) == ["right", "wrong"]
    assert states(post(client, both, game=2).json()) == ["right", "right"]
    unused = "(1) x & -x A\n(2) y A\n(3) -y 2,1 RAA"
    assert states(post(client, unused).json())[2] == "wrong"
    assert states(post(client, unused, loose="on").json())[2] == "right"
    assert post(client, both, game=9).status_code == 400
