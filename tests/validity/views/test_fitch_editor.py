import re
from dataclasses import replace
from html import unescape

import pytest
from django.template import engines
from django.template.loader import render_to_string
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.validity.table import started
from validity.display.editor import MAT_LETTERS, Editor
from validity.display.feedback import review_json
from validity.display.layouts import layout_of
from validity.display.proofs import copies, drawn_proof
from validity.display.rule_reference import reference
from validity.logic.books import BOOKS, LEMMON
from validity.logic.rules import system

BOOK = BOOKS["forallx"]
BASIC = BOOK.exercise_system()
CASES = """\
P \\/ Q :PR
  P :AS
  Q \\/ P :\\/I 2
--
  Q :AS
  Q \\/ P :\\/I 5
Q \\/ P :\\/E 1,2-3,5-6"""


def reviewed(text, steps=True, rules=BASIC, foreign=None):
    return review_json(text, rules, steps, foreign, book=BOOK)


def states(answer):
    return [line["state"] for line in answer["lines"]]


@pytest.mark.parametrize(
    "rules", [BASIC, BOOK.exercise_system("derived"), *(system(n, True) for n in range(1, 9))]
)
def test_the_reference_has_just_the_rules_allowed_and_each_example_is_right(rules):
    entries = reference(rules, BOOK)
    assert sorted(entry.label for entry in entries) == sorted(BOOK.allowed(rules))
    for entry in entries:
        assert BOOK.check("\n".join(entry.example), rules).error is None, entry.label
        assert entry.label in [line.justification.split()[0] for line in entry.lines]


def test_the_reference_names_the_squares():
    squares = {entry.label: entry.squares for entry in reference(system(6), BOOK)}
    assert [squares[rule] for rule in ("↔I", "IP", "∃E", "R")] == ["→i →i ∧i", "¬i", "∃e", ""]


@pytest.mark.parametrize(("game", "signs"), [(1, "¬∧∨→↔()"), (6, "¬∧∨→↔⊥()∀∃=")])
def test_the_keys_are_the_books_and_the_games(game, signs):
    editor = Editor("</textarea><b>", system(game), False, "/draft/", "key", MAT_LETTERS, BOOK)
    page = render_to_string("validity/editor/editor.html", {"editor": editor})
    assert "".join(key.symbol.strip() for key in editor.keys) == signs
    assert editor.placeholder == "1 | x → y   PR"
    assert not re.search("MPP|Λ|Rests on|<b>", page)


def test_a_tables_desk_is_in_the_rooms_book(ana, ben):
    room = started(ana, ben, textbook="forallx")
    assert 'data-rule="∧I"' in ana.get("validity:desk", room.code).text
    proof = "1 | x ∧ ¬x   PR\n2 | x   ∧E 1\n3 | ¬x   ∧E 1\n4 | ⊥   ¬E 2, 3\n5 | z   X 4"
    answer = ana.post("validity:draft", room.code, proof=proof).json()
    assert states(answer) == ["right"] * 4 + ["typo"]
    assert answer["typo"] == "Line 5: The mat has no z."


def test_a_line_that_only_ends_a_subproof_is_left_to_the_bars():
    answer = reviewed(f"P v Q |- Q v P\n{CASES}")
    assert answer["sequent"] == "P v Q |- Q v P"
    assert [(e["number"], e["depth"], e["opens"]) for e in answer["columns"]] == [
        (1, 0, False), (2, 1, True), (3, 1, False), (5, 1, True), (6, 1, False), (7, 0, False)
    ]  # fmt: skip
    assert answer["verdict"].endswith("P ∨ Q ⊢ Q ∨ P")


@pytest.mark.parametrize("no_padding", [False, True])
@pytest.mark.parametrize("wrong", ["→I 2-2", "→I 1-3", "→E 1, 3", "IP 2-3", "→I", "∀I 9"])
def test_with_steps_off_a_wrong_step_looks_like_a_right_one(wrong, no_padding):
    text = "1 | y   PR\n2 | | x   AS\n3 | | y   R 1\n4 | x → y   →I 2-3"
    rules = system(2, True, no_padding)
    answers = [reviewed(each, False, rules) for each in (text, text.replace("→I 2-3", wrong))]
    for answer in answers:
        del answer["columns"], answer["annotated"]
    assert answers[0] == answers[1]


@pytest.mark.parametrize("steps", [True, False])
def test_padding_and_an_open_subproof_are_pointed_out_either_way(steps):
    padded = "1 | y   PR\n2 | y ∧ y   ∧I 1, 1\n3 | y   ∧E 2\n4 | y ∨ x   ∨I 3"
    rules = replace(system(2, True), no_padding=True)
    assert reviewed(padded, steps, rules)["warning"].startswith("Line 3: This line is padding")
    assert "inside a subproof" in reviewed("1 | | P   AS", steps)["warning"]


def test_a_proof_from_the_other_book_stays_text():
    answer = reviewed("1 (1) P A\n1 (2) --P 1 DN")
    assert answer["columns"] is None
    assert "Lemmon’s columns" in answer["typo"]


PIECES = [
    "1",
    "2",
    "(1)",
    " | ",
    "  ",
    "\n",
    "--",
    "P",
    "⊥",
    ":",
    " AS",
    " PR",
    " →I 1-2",
    "?",
    "⊢",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.booleans())
def test_any_text_is_reviewed_drawn_and_copied(text, steps):
    for book in BOOKS.values():
        answer = review_json(text, system(2, True, True), steps, None, book=book)
        lines = len(layout_of(book).shown(text))
        assert len(answer["lines"]) == lines
        assert len(re.findall("<li |<tbody", drawn_proof(text, book))) == lines
        latex = copies(text, book)["latex"]
        assert latex.isascii()
        assert latex.count(r"\open") == latex.count(r"\close")


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_a_copy_as_text_proves_the_same(book):
    for entry in reference(system(7, True), book):
        text = "\n".join(entry.example)
        proved = book.check(text, system(7, True)).sequent
        assert book.check(copies(text, book)["text"], system(7, True)).sequent == proved


def test_latex_for_the_fitch_package():
    assert [line.strip() for line in copies(CASES, BOOK)["latex"].splitlines()][1:] == [
        r"$\begin{nd}",
        r"\hypo{1}{P \vee Q} \by{PR}{}",
        r"\open",
        r"\hypo{2}{P} \by{AS}{}",
        r"\have{3}{Q \vee P} \by{$\vee$I}{2}",
        r"\close",
        r"\open",
        r"\hypo{5}{Q} \by{AS}{}",
        r"\have{6}{Q \vee P} \by{$\vee$I}{5}",
        r"\close",
        r"\have{7}{Q \vee P} \by{$\vee$E}{1, 2-3, 5-6}",
        r"\end{nd}$",
    ]


def test_latex_for_lemmons_columns():
    latex = copies("1 (1) ΛxFx & -VyGy A\n1 (2) (x)Fx 1 &E", LEMMON)["latex"]
    assert r"1 & (1) & $(x)Fx \mathbin{\&} {-}(\exists y)Gy$ & A \\" in latex
    assert r"& 1 \&E \\" in latex


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_what_was_typed_stays_text(book):
    text = r"1 <b>\input{x}%   \input{y}"
    assert r"\input" not in copies(text, book)["latex"]
    assert "<b>" not in drawn_proof(text, book, faults={1: "<b>"})
    assert "<b>" not in drawn_proof(f"{text}\n" * 500, book)


def test_a_drawn_proof_has_its_depths_faults_and_notes():
    template = engines["django"].from_string("{% load proofs %}{% drawn_proof text book f n %}")
    page = template.render({"text": CASES, "book": BOOK, "f": {3: "No."}, "n": {1: "Given."}})
    for words in ("depth 1, opens a subproof", 'aria-label="Q or P"', "Line 3: No.", "Given."):
        assert words in page
    assert copies(CASES, BOOK)["latex"] in unescape(page)


def test_the_page_and_its_options_follow_the_book_that_is_named(client):
    page = reverse("validity:proof")
    assert 'data-layout="fitch"' in client.get(page, {"textbook": "forallx"}).text
    assert client.get(page, {"textbook": "none"}).status_code == 404
    proof = {"proof": "P -> Q :PR\n~Q :PR\n~P :MT 1,2"}
    for options, last in (({}, "wrong"), ({"derived": "on"}, "right")):
        url = reverse("validity:review_proof", query={"textbook": "forallx", **options})
        assert states(client.post(url, proof).json())[-1] == last


def test_hints_finish_a_fitch_proof(stranger):
    fields = {"sequent": "P → Q ⊢ ¬Q → ¬P", "textbook": "forallx"}
    proof = "1 | P → Q   PR\n2 | | ¬Q   AS"
    for _ in range(8):
        proof = stranger.post("validity:hint", proof=proof, **fields).context.get("proof") or proof
    assert BOOK.check(proof, BASIC).sequent == BOOK.read_sequent(fields["sequent"])


def test_a_subproof_that_is_being_written_is_no_fault_until_it_is_handed_in():
    answer = reviewed("P :PR\n  Q :AS\n  P :R 1")
    assert answer["verdict"].startswith("Every step so far is right.")
    assert answer["warning"] == "The last line is still inside a subproof."


def test_a_proof_from_the_other_book_is_told_so_once():
    answer = reviewed("1 (1) P -> Q A\n2 (2) P A\n1,2 (3) Q 1,2 MPP")
    assert states(answer) == ["typo"] * 3
    first, *others = (line["message"] for line in answer["lines"])
    assert first.startswith("This proof is in Lemmon’s columns")
    assert others == ["", ""]
