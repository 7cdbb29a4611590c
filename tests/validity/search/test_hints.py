import pytest

from games.engine.budget import Budget
from validity.logic.catalogue import ENTRIES
from validity.logic.checker import check
from validity.logic.notation import read_sequent
from validity.logic.proofs import write_proof
from validity.logic.rules import system
from validity.search.hints import HintKind, hint


def ask(text, sequent):
    return hint(text, read_sequent(sequent), system(), Budget(2))


def follow(text, goal):
    for _ in range(60):
        given = hint(text, goal, system(), Budget(2))
        if given.kind is not HintKind.STEP:
            break
        text += "\n" + write_proof([given.line])
    assert given.kind is HintKind.DONE
    report = check(text, system())
    assert report.sequent.conclusion == goal.conclusion
    assert set(report.sequent.premisses) <= set(goal.premisses)
    return report.lines


@pytest.mark.parametrize("entry", ENTRIES[::9])
def test_hints_finish_a_proof_from_nothing(entry):
    follow("", entry.sequent)


@pytest.mark.parametrize(
    ("sequent", "text", "length"),
    [
        ("P -> Q, Q -> R |- P -> R", "1 (1) P A\n2 (2) Q -> R A", 6),
        ("P -> Q, Q -> R |- P -> R", "1 (1) S A\n1 (2) S v P 1 vI", 8),
        ("P & Q |- Q & P", "1 (1) P & Q A\n2 (2) P & Q A\n2 (3) P 2 &E", 5),
        ("|- Q -> (P v -P)", "(1) P v -P TI", 3),
        (
            "(Ax)(Fx -> Gx), (Ex)Fx |- (Ex)Gx",
            "1 (1) (Ax)(Fx -> Gx) A\n2 (2) (Ex)Fx A\n3 (3) Fc A",
            7,
        ),
        ("(Ax)(Fx & Gx) |- (Ax)Fx", "1 (1) (Ax)(Fx & Gx) A\n1 (2) Fb & Gb 1 UE", 4),
    ],
)
def test_hints_build_on_the_students_own_lines(sequent, text, length):
    assert len(follow(text, read_sequent(sequent))) == length


def test_an_assumption_comes_with_its_purpose():
    given = ask("1 (1) Q A", "Q |- P -> (P & Q)")
    assert given.message == "To prove P → (P & Q) by CP, assume P and aim for P & Q."


def test_negations_cancel_only_when_they_are_taken_away():
    assert ask("1 (1) --P A", "--P |- P").message.startswith("Two negations cancel")
    assert ask("1 (1) P A", "P |- --P").message.startswith("DN may put two negations before")


def test_a_bad_line_comes_before_anything_else():
    given = ask("1 (1) P A\n1 (2) Q 1 &E", "P |- Q")
    assert given.kind is HintKind.MISTAKE
    assert given.message.startswith("Mend line 2")


def test_an_invalid_sequent_gets_its_countermodel():
    assert ask("", "P |- Q").countermodel.true == (("P", ()),)


def test_lines_after_the_end_are_pointed_out():
    assert ask("1 (1) P A\n2 (2) Q A", "P |- P").message.startswith("Line 1 already proves P.")
