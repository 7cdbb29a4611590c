from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.refusals import Malformed
from validity.logic import countermodels, explanations, kernel
from validity.logic.checker import check, check_lines
from validity.logic.drafts import review
from validity.logic.errors import ErrorKind
from validity.logic.formulas import Atom
from validity.logic.notation import read_sequent
from validity.logic.proofs import split_proof, write_proof
from validity.logic.rules import Rule, system


def lines(text):
    return text.replace(" | ", "\n")


EVERY_RULE = [
    lines(proof)
    for proof in (
        "1 (1) P -> -Q A | 2 (2) P A | 1,2 (3) -Q 1,2 MPP | 4 (4) Q A | 4 (5) --Q 4 DN"
        " | 1,4 (6) -P 1,5 MTT | 1,2,4 (7) Q & -Q 4,3 &I | 1,2 (8) -Q 4,7 RAA"
        " | 1 (9) P -> -Q 2,8 CP",
        "1 (1) P v Q A | 2 (2) P A | 2 (3) Q v P 2 vI | 4 (4) Q A | 4 (5) Q v P 4 vI"
        " | 1 (6) Q v P 1,2,3,4,5 vE | (7) P v -P TI 44 | 1 (8) -Q -> P 6 SI",
        "1 (1) -(P <-> Q) & P A | 1 (2) -(P <-> Q) 1 &E | 1 (3) -((P -> Q) & (Q -> P)) 2 Df.<->",
        "1 (1) (Ex)(Ay)Gxy A | 2 (2) (Ay)Gay A | 2 (3) Gab 2 UE | 2 (4) (Ex)Gxb 3 EI"
        " | 1 (5) (Ex)Gxb 1,2,4 EE | 1 (6) (Ay)(Ex)Gxy 5 UI | 1 (7) -(Ey)-(Ex)Gxy 6 SI",
        "1 (1) (Ex)Fx A | 2 (2) Fa A | 3 (3) Gb A | 2,3 (4) Fa & Gb 2,3 &I"
        " | 2,3 (5) (Ex)(Fx & Gb) 4 EI | 1,3 (6) (Ex)(Fx & Gb) 1,2,5 EE",
        "1 (1) a=b A | (2) a=a =I | 1 (3) b=a 1,2 =E | 4 (4) Gaa A | 1,4 (5) Gab 1,4 =E",
    )
]


@pytest.mark.parametrize("proof", EVERY_RULE)
def test_a_correct_proof_is_written_back_as_it_was_typed(proof):
    report = check(proof, system())
    assert report.error is None
    assert write_proof(report.lines) == proof
    assert check_lines(report.lines, system()) == report


@pytest.mark.parametrize(
    "typed",
    [
        "1,2 3. Q 1,2 MPP",
        "1, 2 3) Q 1 , 2 mp",
        "1,2 3 Q 2 1 ->e",
        "1,2(3)Q1,2MPP",
        "1,2(3)QMPP1,2",
        "{1,2} [3] Q MPP 1, 2",
        "1-2 (3) Q (1,2 M.P.P.)",
        "1,2 (3). Q MPP(1,2)",
        "1,2 (3) Q 1 and 2 modus ponens",
        "１，２\u3000（３）\u3000Ｑ\u3000１，２\u3000ＭＰＰ",
        "\u200e1,2\u00a0(3)\tQ\u200b 1,2 —> E",
    ],
)
def test_a_line_is_read_however_it_is_typed(typed):
    report = check(f"1(1)P->QA\r\n\r\n2 2. P ass\n{typed}", system())
    assert report.sequent == read_sequent("P -> Q, P |- Q")


@pytest.mark.parametrize(
    ("justification", "wrong"),
    [
        ("1 SI", False),
        ("SI 1", False),
        ("1 SI(S) 1.5.1(f)", False),
        ("1 si (s) 1.5.1 (f-a)", False),
        ("SI(S) 1.5.1(f) 1", False),
        ("SI 1.5.1(a) 1", True),
        ("1 SI 36", True),
    ],
)
def test_a_wrong_catalogue_number_draws_only_a_note(justification, wrong):
    report = check(f"1 (1) -(x v y) A\n1 (2) -x & -y {justification}", system(4))
    assert "1.5.1(f)" in report.notes[2]
    assert ("the step stands" in report.notes[2]) == wrong


@pytest.mark.parametrize(
    ("premiss", "conclusion", "accepted"),
    [
        ("-(Az)(Ey)(Gzy & Fa)", "(Ew)-(Ex)(Gwx & Fa)", True),
        ("(Ex)(Ay)Gyx", "(Ay)(Ex)Gyx", True),
        ("Gmm", "(Ex)(x=m & Gxm)", True),
        ("m=a", "a=m", True),
        ("(Ax)(Fx -> Gb)", "(Ex)Fx -> Gb", True),
        ("(Ex)(Fx & Gx)", "(Ex)Fx & (Ex)Hx", False),
        ("(Ax)(Ey)Gxy", "(Ey)(Ax)Gxy", False),
        ("(Ex)Gxx", "(Ex)(Ey)(Gxy & Gyx)", False),
    ],
)
def test_si_substitutes_functions_variables_and_names(premiss, conclusion, accepted):
    proof = f"1 (1) {premiss} A\n1 (2) {conclusion} 1 SI"
    assert (check(proof, system(7)).error is None) == accepted
    assert check(proof, system(4)).error.line == 2


@pytest.mark.parametrize(
    ("proof", "kind", "words"),
    [
        ("", "syntax", "empty"),
        ("1 (1) Fa", "syntax", "rule is missing"),
        pytest.param("P" * 2001, "syntax", "2,000 characters", id="long"),
        ("P A", "syntax", "line number is missing"),
        ("2 (2) P A", "numbering", "(1)"),
        ("1 (1) P A | 1 (2) P 1 XYZ", "syntax", "'XYZ' is not a rule"),
        ("1 (1) P A | 2 (2) Q A | 2 (3) P -> Q 2,1 CP", "citation", "Cite 1,2"),
        ("1 (1) x & y A | 1 (2) y & x 1,1 &I", "form", "follows, but not by &I"),
        ("1 (1) x v y A | 1 (2) y 1 &E", "form", "make x true and y false"),
        ("1 (1) Fa A | 1 (2) (x)Fx 1 UI", "restriction", "make F true of 0 only"),
        ("1 (1) P A | (2) --P 1 DN", "annotation", "write 1"),
    ],
)
def test_an_error_has_a_kind_and_teaches(proof, kind, words):
    error = check(lines(proof), system()).error
    assert (error.kind, error.line) == (kind, proof.count("|") + 1)
    assert words in error.message


def test_a_catalogue_number_ending_in_a_is_not_the_rule_a():
    assert check("(1) x -> (x v y) TI(S) 2.2.3(a)", system(4)).error is None


def test_loose_discharge_is_an_option():
    proof = lines("1 (1) P & -P A | 2 (2) Q A | 1 (3) -Q 2,1 RAA")
    assert check(proof, system()).error.kind is ErrorKind.DISCHARGE
    assert check(proof, system(loose=True)).sequent == read_sequent("P & -P |- -Q")


def test_an_explanation_over_budget_leaves_the_verdict(monkeypatch):
    starved = partial(countermodels.find_countermodel, budget=1)
    monkeypatch.setattr(explanations, "find_countermodel", starved)
    error = check(lines("1 (1) x v y A | 1 (2) y 1 &E"), system()).error
    assert (error.kind, error.line) == (ErrorKind.FORM, 2)
    assert "too hard" in error.message


def test_sympy_catches_a_faulty_kernel(monkeypatch):
    monkeypatch.setitem(kernel.STEPS, Rule.DN, kernel.Schema(1, lambda *_: True, ""))
    with pytest.raises(AssertionError, match="invalid sequent"):
        check(lines("1 (1) P A | 1 (2) Q 1 DN"), system())


def test_only_a_typed_proof_is_limited_in_length():
    proof = "\n".join(f"{n} ({n}) P A" for n in range(1, 201))
    good = check(proof, system()).lines
    with pytest.raises(Malformed, match="200"):
        check(proof + "\n201 (201) P A", system())
    extra = replace(good[0], number=201, assumptions=frozenset({201}))
    assert check_lines([*good, extra], system()).error is None
    free = replace(extra, formula=Atom("F", ("x",)))
    assert check_lines([*good, free], system()).error.kind is ErrorKind.SYNTAX


def test_a_review_flags_each_slip_once():
    draft = lines("(1) x & y A | (2) x & A | (3) y 1 &E | 1 (4) --y 3 DN | 2 (5) x 2 &E")
    reviews = review(draft, system(2), steps=True)
    kinds = [each.error and each.error.kind for each in reviews]
    assert kinds == ["annotation", "syntax", "annotation", None, None]
    assert [each.assumptions for each in reviews] == [{1}, None, {1}, {1}, None]
    assert [each.number for each in review(draft, system(2), steps=False) if each.error] == [2]
    assert split_proof(draft)[3] == ("1", "4", "--y", "3 DN")


PIECES = [*"()[],.-&v=' \n0123PFxaAEV∀→", "SI", "TI(S)", "CP", "vE", "EE", "UI", "=E", "9" * 5000]


@given(
    st.sampled_from(EVERY_RULE),
    st.integers(0, 150),
    st.integers(0, 4),
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join),
)
def test_junk_gives_only_a_verdict_and_the_review_agrees(proof, at, cut, junk):
    text = proof[:at] + junk + proof[at + cut :]
    errors = [each.error for each in review(text, system(), steps=True) if each.error]
    assert check(text, system()).error == next(iter(errors), None)
