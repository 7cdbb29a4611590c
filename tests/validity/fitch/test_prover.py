from random import Random

import pytest

from games.engine.budget import Budget
from tests.validity.search.laid_out import random_formula
from validity.logic.books import BOOKS
from validity.logic.catalogue import ENTRIES
from validity.logic.fitch.rules import BASIC, DERIVED, for_exercise
from validity.logic.formulas import Sequent
from validity.logic.rules import system
from validity.plugin.referee import TASKS
from validity.search import coaching, in_books, set_work
from validity.search.fitch import prover
from validity.search.prover import Invalid

BOOK = BOOKS["forallx"]
BASICS, EVERY = for_exercise(BASIC), for_exercise(BASIC | DERIVED)


def prove(sequent, rules=BASICS):
    return in_books.prove(sequent, rules, BOOK, Budget(20))


def assert_proves(text, sequent, rules):
    report = BOOK.check(text, rules)
    assert report.error is None, text
    assert report.sequent.conclusion == sequent.conclusion
    assert set(report.sequent.premisses) <= set(sequent.premisses)


def test_it_writes_what_a_student_would():
    assert coaching.model_proof(BOOK.read_sequent("A → B, ¬B ⊢ ¬A"), BASICS, BOOK).splitlines() == [
        "1 | A → B   PR",
        "2 | ¬B   PR",
        "3 | | A   AS",
        "4 | | B   →E 1, 3",
        "5 | | ⊥   ¬E 2, 4",
        "6 | ¬A   ¬I 3-5",
    ]


@pytest.mark.parametrize(
    ("typed", "basic", "derived"),
    [
        ("A ⊢ A", 2, 2),
        ("A, ¬A ⊢ B", 4, 4),
        ("A → B, ¬B ⊢ ¬A", 6, 3),
        ("A ∨ B, ¬A ⊢ B", 8, 3),
        ("¬¬A ⊢ A", 4, 2),
        ("¬A ∧ ¬B ⊢ ¬(A ∨ B)", 10, 2),
        ("¬∀x F(x) ⊢ ∃x¬F(x)", 9, 2),
        ("A ↔ B ⊢ B ↔ A", 6, 6),
        ("A → ⊥ ⊢ ¬A", 4, 4),
        ("a = b, F(b) ⊢ F(a)", 3, 3),
    ],
)
def test_derived_rules_shorten_a_proof_only_where_they_are_allowed(typed, basic, derived):
    sequent = BOOK.read_sequent(typed)
    for rules, length in ((BASICS, basic), (EVERY, derived)):
        found = prove(sequent, rules)
        assert_proves(found.text, sequent, rules)
        assert found.length == length


def test_it_proves_the_catalogues_sequents_with_the_basic_rules():
    for entry in ENTRIES[::2]:
        sequent = BOOK.adopt(entry.sequent)
        assert_proves(prove(sequent).text, sequent, BASICS)


@pytest.mark.parametrize("searching", [True, False])
def test_random_sequents_are_settled_by_the_search_and_by_translation(searching, monkeypatch):
    if not searching:
        monkeypatch.setattr(prover, "_EFFORT", 0)
    rng, proved = Random(1), 0
    while proved < 25:
        quantified = rng.random() < 0.5
        *premisses, conclusion = (random_formula(rng, quantified, 2) for _ in range(3))
        typed = BOOK.show_sequent(Sequent(tuple(premisses), conclusion))
        sequent = BOOK.read_sequent(typed.translate(str.maketrans("xyz", "PQ⊥")))
        if not isinstance(found := prove(sequent), Invalid):
            assert_proves(found.text, sequent, BASICS)
            proved += 1


@pytest.mark.parametrize(
    "typed",
    [
        "¬(A → ⊥) ⊢ A ∨ ⊥",
        "⊥ ∨ A ⊢ A",
        "⊢ ¬⊥",
        "A ↔ ¬A ⊢ ⊥",
        "¬(A ↔ B) ⊢ ¬A ↔ B",
        "F(a), ∀x G(x) ⊢ F(a) ∧ (H(b) → ∀x(G(x) ∨ H(x)))",
    ],
)
def test_a_translation_copes_with_falsum_and_fresh_names(typed, monkeypatch):
    monkeypatch.setattr(prover, "_EFFORT", 0)
    sequent = BOOK.read_sequent(typed)
    assert_proves(prove(sequent).text, sequent, BASICS)


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("A, ¬A ⊢ B", "¬E, IP"),
        ("¬A → B, ¬B ⊢ A", "→E, ¬E, ¬I, DNE"),
        ("¬A → B, ¬B ⊢ A", "→E, ¬E, X, LEM"),
        ("A → B ⊢ ¬B → ¬A", "→I, MT"),
    ],
)
def test_it_keeps_to_an_instructors_list(typed, listed):
    sequent, rules = BOOK.read_sequent(typed), BOOK.exercise_system(listed)
    assert_proves(prove(sequent, rules).text, sequent, rules)


def test_it_keeps_to_a_games_rules():
    sequent = Sequent((BOOK.read_formula("x → ¬y", True),), BOOK.read_formula("y → ¬x", True))
    assert_proves(prove(sequent, system(1, loose=True)).text, sequent, system(1, loose=True))


def test_a_survey_names_the_rules_that_are_lacking():
    sequent, rules = BOOK.read_sequent("A → B, ¬B ⊢ ¬A"), BOOK.exercise_system("→E")
    found = set_work.survey(sequent, rules, BOOK)
    assert found.lacking_names == ("¬I", "¬E")
    assert_proves(found.text, sequent, BASICS)


def test_a_refutation_has_the_books_names():
    words = coaching.validity_in_words(BOOK.read_sequent("F(m) ⊢ F(n)"), BASICS, BOOK)
    assert "not valid" in words
    assert "let m be" in words


def test_the_referee_proves_in_the_book_that_is_named():
    def ask(sequent, **more):
        return TASKS["validity.prove"]({"system": "forallx", "sequent": sequent, **more})

    assert "IP" in ask("~~A |- A")["proof"]
    assert ask("~~A |- A", rules="derived")["proof"] == "1 | ¬¬A   PR\n2 | A   DNE 1"
    assert ask("~~A |- A", rules="∧I") == {"verdict": "unknown"}
    assert set(ask("Fm |- Fn")["countermodel"]["names"]) == {"m", "n"}
