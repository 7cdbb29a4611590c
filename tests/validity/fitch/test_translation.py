"""It is the same game in both books: a proof in one has a proof in the other, on the same mat."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.validity.fitch.random_proofs import random_fitch_proof
from tests.validity.logic.worlds import refutable
from tests.validity.search.borrowed import borrowing_mats
from tests.validity.search.laid_out import lay_out, random_mats
from validity.engine.actions import Added
from validity.engine.basis import judge, judge_lines
from validity.engine.mat import Mat
from validity.engine.sets import GAMES
from validity.engine.squares import read_squares
from validity.logic.books import BOOKS
from validity.logic.errors import ErrorKind
from validity.logic.fitch.rules import AT_TABLES_ONLY, FitchRule
from validity.logic.formulas import Not
from validity.logic.proofs import write_proof
from validity.logic.rules import system

BOOK = BOOKS["forallx"]
MATS = 36


def variations(rng, mat, added):
    """The mat for which a proof was laid out, and some on which it may fail."""
    yield mat, added
    yield mat, rng.choice(list(Added))
    yield replace(mat, available=mat.available[1:]), added
    yield replace(mat, necessary=mat.necessary[1:]), added


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("no_padding", [False, True])
def test_lemmons_proof_has_the_same_verdict_in_fitchs_style(game, no_padding):
    rng, rules = Random(game), system(game, True, no_padding)
    laid = [*islice(random_mats(rng, rules), MATS)]
    borrowing = islice(borrowing_mats(rng, rules), MATS // 3 if game in (4, 7) else 0)
    laid += [(mat, Added.NONE, lines) for mat, lines in borrowing]
    verdicts = Counter()
    for whole, wanted, lines in laid:
        text = BOOK.write_at_table(lines)
        for mat, added in variations(rng, whole, wanted):
            sustained = judge_lines(lines, mat, added, rules).sustained
            verdict = judge(text, mat, added, rules, book=BOOK)
            assert verdict.sustained == sustained, f"{write_proof(lines)}\n{text}\n{verdict}"
            verdicts[sustained] += 1
    assert min(verdicts[True], verdicts[False]) > MATS / 2


@pytest.mark.parametrize("game", GAMES)
def test_a_fitch_proof_has_the_same_verdict_in_lemmons_and_back_again(game):
    rng, rules, mats = Random(game), system(game, True), 0
    while mats < MATS:
        text = BOOK.text.write(random_fitch_proof(rng, rules))
        report = BOOK.check(text, rules)
        if report.error:
            assert report.error.kind is ErrorKind.RESTRICTION or "again" in report.error.message
        elif laid := lay_out(rng, report.lines, rules, rng.randint(0, 3), rng.choice([0, 2])):
            mats += 1
            # Lemmon has no ⊥, and any contradiction would do in its place.
            lemmons = write_proof(report.lines).replace("⊥", "x")
            again = BOOK.write_at_table(report.lines).replace("⊥ ∧ ¬⊥", "x ∧ ¬x")
            for mat, added in variations(rng, *laid):
                sustained = judge(text, mat, added, rules, book=BOOK).sustained
                assert judge(lemmons, mat, added, rules).sustained == sustained, text
                assert judge(again, mat, added, rules, book=BOOK).sustained == sustained, again


def test_the_random_proofs_use_the_books_rules():
    rng = Random(0)
    proofs = (random_fitch_proof(rng, system(game, True)) for game in (7, 8) for _ in range(600))
    used = {line.rule for proof in proofs for line in proof}
    assert set(FitchRule) - used - AT_TABLES_ONLY == {FitchRule.ID_I}


@pytest.mark.parametrize("seed", range(4))
def test_a_spoilt_proof_is_refused_in_the_books_terms_or_is_still_sound(seed):
    """The kernel raises if it refuses what the book has passed."""
    rng, rules, passed = Random(seed), system(7 + seed % 2, True), Counter()
    for _ in range(250):
        lines = list(random_fitch_proof(rng, rules))
        line, other = rng.choice(lines), rng.choice(lines)
        change = rng.choice(
            [
                {"depth": max(0, line.depth + rng.choice([-1, 1]))},
                {"formula": rng.choice([other.formula, Not(line.formula)])},
                {"rule": other.rule},
                {"lines": tuple(rng.randint(1, len(lines)) for _ in line.lines)},
                {"spans": tuple((i + rng.randint(-1, 1), j - 1) for i, j in line.spans)},
            ]
        )
        lines[line.number - 1] = replace(line, **change)
        report = BOOK.check(BOOK.text.write(lines), rules)
        passed[report.error is None] += 1
        if report.sequent and seed % 2 and passed[True] < 25:
            assert not refutable(report.sequent.premisses, report.sequent.conclusion, size=1)
    assert min(passed.values()) > 40


def sustained(game, rows, available, proof):
    mat = Mat(read_squares(available), tuple(map(read_squares, rows.split(";"))))
    text = proof.replace(";", "\n")
    return judge(text, mat, Added.NONE, system(game, True), book=BOOK)


@pytest.mark.parametrize(
    ("game", "rows", "conclusion", "proof"),
    [
        (3, "x <-> y;y;& e;-> e", "x", "x ↔ y :PR;y :PR;x :↔E 1,2"),
        (3, "-> i;-> i;& i", "x <-> x", " x :AS;--; x :AS;x ↔ x :↔I 1-1,3-3"),
        (2, "x;- x;& i;- i", "y", "x :PR;¬x :PR;⊥ :¬E 1,2;y :X 3"),
        (2, "y & - y;- i", "- x", "y ∧ ¬y :PR; x :AS; y ∧ ¬y :R 1;¬x :¬I 2-3"),
        (8, "x' = y';F y';= e;= i", "F x", "a = b :PR;Fb :PR;Fa :=E 1,2"),
        (8, "x' = y';F x';= e", "F y", "e = r :PR;Fe :PR;Fr :=E 1,2"),
        (4, "x v y;- x;v i", "y v z", "x ∨ y :PR;¬x :PR;y :DS 1,2;y ∨ z :∨I 3"),
        (4, "v e;v i", "x v - x", " x :AS; x∨¬x :∨I 1; ¬x :AS; x∨¬x :∨I 3;x∨¬x :LEM 1-2,3-4"),
        (1, "x -> y;x;-> e", "y", "z :PR;x → y :PR;x :PR;y :→E 2,3"),
        # Lemmon's CP may pool a derived line. No subproof can make the last line depend on it.
        (1, "- - x;y;-> i", "x -> y", "¬¬x :PR;y :PR;x :DNE 1;x → y :→I 3,2"),
    ],
)
def test_a_step_costs_the_squares_of_those_that_it_stands_for(game, rows, conclusion, proof):
    assert sustained(game, rows, conclusion, proof).sustained
    assert not sustained(game, rows.rpartition(";")[0], conclusion, proof).sustained


def test_a_borrowed_line_that_must_be_written_twice_counts_once():
    twice = " x∧y :AS; y∧x :SI 1;(x∧y)→(y∧x) :→I 1-2; x∧y :AS; y∧x :SI 4; y :∧E 5"
    twice += ";(x∧y)→y :→I 4-6;((x∧y)→y)∧((x∧y)→(y∧x)) :∧I 3,7"
    conclusion = "x & y -> y & x & y -> y & x"
    assert sustained(4, "-> i;& e;& i", conclusion, twice).sustained
    chained = "x∧y :PR;y∧x :SI 1;¬(¬y∨¬x) :SI 2;¬(¬y∨¬x)∨z :∨I 3"
    assert "only one" in sustained(4, "x & y;v i", "- - y v - x v z", chained).reason


def test_padding_is_named_by_the_students_own_lines():
    proof = "x ↔ y :PR\ny :PR\nx :↔E 1,2\nx ∧ y :∧I 3,2\nx :∧E 4"
    assert BOOK.check(proof, system(3, no_padding=True)).padding == (5, 3)
