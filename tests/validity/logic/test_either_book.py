"""What people type, in whichever book."""

import pytest

from validity.display.marked_proofs import mark_proof
from validity.logic.books import BOOKS, LEMMON
from validity.logic.errors import NotAFormula
from validity.logic.formulas import Atom
from validity.logic.kernel import STEPS
from validity.logic.rules import Rule, system

FORALLX = BOOKS["forallx"]
either = pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)


def proved(book, text):
    report = book.check(text.replace(" / ", "\n"), system())
    assert report.error is None, report.error
    return report.sequent


@either
@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("not P and Q", "-P & Q"),
        ("Not (P or Q)", "-(P v Q)"),
        ("P AND NOT Q", "P & -Q"),
        ("(P implies Q) iff R", "(P -> Q) <-> R"),
        (r"$\neg P \to (Q \land R)$", "-P -> (Q & R)"),
        (r"\forall x (Fx \rightarrow \exists y Rxy)", "∀x(Fx -> ∃y Rxy)"),
        ("P_1 & P₂", "P1 & P2"),
        ("P_{12} or F_1(a)", "P12 v F1a"),
    ],
)
def test_words_commands_and_numbered_letters(book, typed, clean):
    formula = book.read_formula(typed)
    assert formula == book.read_formula(clean) == book.read_formula(book.store(formula))


@either
def test_a_lone_formula_is_a_theorem_and_a_turnstile_may_be_a_word(book):
    assert book.read_sequent("P or not P") == book.read_sequent("|- P v -P")
    assert book.read_sequent(r"$P, Q \vdash P$") == book.read_sequent("P, Q therefore P")


@either
def test_a_game_has_no_numbered_letters(book):
    with pytest.raises(NotAFormula):
        book.read_formula("F1a", in_game=True)


def test_names_that_spell_a_word_are_still_names():
    assert LEMMON.read_formula("F and") == Atom("F", ("a", "n", "d"))
    assert LEMMON.read_sequent("F and |- F and").conclusion == Atom("F", ("a", "n", "d"))


@pytest.mark.parametrize(
    ("proof", "sequent"),
    [
        ("1 (1) P1 & P2 A / 1 (2) P2 1 &E", "P1 & P2 |- P2"),
        ("1 (1) P_1 & P_{2} A / 1 (2) P1 &E1", "P1 & P2 |- P1"),
        ("1 (1) P A / 1 (2) P v Q1 1 vI", "P |- P v Q1"),
        ("1 (1) P1 A / 2 (2) P1 -> Q1 A / 1,2 (3) Q1 MPP 1,2", "P1, P1 -> Q1 |- Q1"),
        ("1 (1) Q1 v P A / 2 (2) -P A / 1,2 (3) Q1 1,2 SI", "Q1 v P, -P |- Q1"),
        ("(1) P1 v -P1 TI", "P1 v -P1"),
        (r"1 (1) not P and Q A / 1 (2) not P 1 \land E", "-P & Q |- -P"),
        # With no space before them, these are citations.
        ("1 (1) P A / 2 (2) P->Q A / 1,2 (3) Q1 2 MPP", "P, P -> Q |- Q"),
        ("1 (1) P&Q A / 1 (2) Q1 &E / 1 (3) --Q DN2", "P & Q |- --Q"),
        ("1 (1) QvP A / 2 (2) -P A / 1,2 (3) Q1 2 SI", "Q v P, -P |- Q"),
    ],
)
def test_a_number_belongs_to_a_letter_or_to_the_citations(proof, sequent):
    assert proved(LEMMON, proof) == LEMMON.read_sequent(sequent)


def test_a_rule_knows_how_many_lines_the_kernel_wants():
    for rule in Rule:
        for count in range(7):
            assert rule.can_cite(count) == (STEPS[rule].cites in (None, count))


COLUMNS = "1 (1) A & B A / 1 (2) A 1 &E"
BARS = "1 | A ∧ B   PR / 2 | A   ∧E 1"


@pytest.mark.parametrize("above", ["A & B |- A", "Prove: A and B ⊢ A", "A ∧ B ∴ A", "Show A"])
def test_a_sequent_may_stand_above_its_proof(above):
    assert proved(LEMMON, f"{above} / {COLUMNS}") == proved(FORALLX, f"{above} / {BARS}")


@pytest.mark.parametrize(
    ("book", "proof", "style"),
    [
        (LEMMON, BARS, "Fitch"),
        (LEMMON, "A & B :PR / A :&E 1", "Fitch"),
        (LEMMON, "1. A & B PR / 2. A &E 1", "Fitch"),
        (FORALLX, COLUMNS, "Lemmon"),
        *(
            (book, "1 (1) P A / 2 (2) ~P A / 1 (3) P 1,2 RAA (2)", "Allen and Hand")
            for book in BOOKS.values()
        ),
    ],
)
def test_a_proof_in_another_form_is_told_so_in_one_sentence(book, proof, style):
    text = proof.replace(" / ", "\n")
    error = book.check(text, system()).error
    assert error.message.startswith(f"This proof is in {style}")
    assert error.message.count(".") == 1
    assert book.review(text, system(), False)[error.line - 1].error == error
    marked = mark_proof(text, LEMMON.read_sequent("P |- P"), system(), book)
    assert (marked.reason, any(line["fault"] for line in marked.lines)) == (error.message, False)
