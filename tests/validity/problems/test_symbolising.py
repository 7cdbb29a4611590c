import random

import pytest

from games.engine.refusals import Malformed
from games.play.problem_kinds import Flaw, Verdict
from tests.validity.logic.worlds import holds, random_wff, refutable
from tests.validity.problems.desks import Set
from validity.logic.formulas import Binary, Connective
from validity.logic.symbolisations import Difference, compare
from validity.search import set_work

LAMP = "P = the lamp is lit; Q = the door is shut"
TRUST = "Domain = people; Fx = x is a judge; Txy = x trusts y's word; m = Mary; n = Nadia"


def sentence(key=LAMP, answer="P -> Q"):
    return Set("symbolise", "A sentence.", Key=key, Answer=answer)


@pytest.mark.parametrize(
    "key",
    [
        ["P = the lamp is lit", "Q = the door is shut"],
        "P: the lamp is lit, Q: the door is shut.",
        "P=the lamp is lit. Q=the door is shut;",
        "P = “the lamp is lit” and Q = “the door is shut”",
        "P – the lamp\u00a0is lit;\u200b Q – the door is shut",
    ],
)
def test_a_key_is_read_however_it_is_typed(key):
    assert sentence(key).content == sentence().content


@pytest.mark.parametrize(
    ("key", "answer", "place", "words"),
    [
        ([], "P", ("Key", 0), "Give a Key"),
        (["P = it rains", "P = it pours"], "P", ("Key", 1), "P twice"),
        ("P = it rains; it pours", "P", ("Key", 0), "needs a letter"),
        ("Lxy = x loves", "P", ("Key", 0), "use each"),
        ("V = it rains", "P", ("Key", 0), "cannot use V"),
        (LAMP, [], ("Answer", 0), "Give an Answer"),
        (LAMP, ["P", "P -> R"], ("Answer", 1), "no R"),
        ("F = is a fox", "(Ex)Fx", ("Answer", 0), "F takes no terms"),
    ],
)
def test_a_flaw_names_its_line(key, answer, place, words):
    with pytest.raises(Flaw, match=words) as raised:
        sentence(key, answer)
    assert (raised.value.option, raised.value.index) == place


@pytest.mark.parametrize("formula", ["P → Q", "~Q ⊃ ~P", "P->q. ", "–p V q", "—(P > Q)"])
def test_any_equivalent_is_right_as_a_phone_types_it(formula):
    assert sentence().judge(formula=formula).verdict is Verdict.RIGHT


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("", "Type your"),
        ("P -> R", "no R"),
        ("P ->", "stops short"),
        ("Pa", "no a"),
        ("P" * 501, "500"),
    ],
)
def test_what_is_no_answer_is_refused(formula, words):
    with pytest.raises(Malformed, match=words):
        sentence().judge(formula=formula)


def test_a_wrong_formula_gets_a_case_in_the_keys_words():
    marked = sentence("P = The lamp is lit.; Q = Ann is in; R = it rains").judge(formula="P <-> Q")
    assert marked.reason == (
        "Suppose it is true that Ann is in, but false that the lamp is lit. "
        "Then the sentence is true, but your formula is false."
    )
    assert sentence(TRUST, "Tmn").judge(formula="tmn & tnm").reason == (
        "Suppose there are just 2 things: Mary and Nadia. It is true that Mary trusts Nadia's "
        "word, but false that Mary trusts Mary's word, that Nadia trusts Mary's word and that "
        "Nadia trusts Nadia's word. Then the sentence is true, but your formula is false."
    )


def test_each_reading_is_right_and_a_case_holds_for_all_if_it_can():
    problem = sentence(answer=["P", "Q"])
    assert problem.judge(formula="--Q").verdict is Verdict.RIGHT
    assert problem.judge(formula="P <-> Q").reason.startswith(
        "Suppose it is false that the lamp is lit and that the door is shut. Then the sentence is f"
    )
    assert "on one reading" in problem.judge(formula="P & Q").reason


def test_a_hard_comparison_waits_for_a_search_and_is_never_wrong_unproved(monkeypatch):
    problem = sentence(TRUST, "(Ax)(Fx -> (Ay)-Txy)")
    assert problem.judge(formula="-(Ez)(Fz & (Ex)Tzx)").verdict is Verdict.RIGHT
    prenex = "(Ay)(Ax)(Txy -> -Fx)"
    assert problem.judge(formula=prenex).verdict is Verdict.PENDING
    assert problem.search(formula=prenex).verdict is Verdict.RIGHT

    # Only a world of four things tells these apart.
    at_most_three = "(Ex)(Ey)(Ez)(Aw)((w=x v w=y) v w=z)"
    problem = sentence(TRUST, "(Ax)(x=x)")
    assert problem.judge(formula=at_most_three).verdict is Verdict.PENDING
    assert "just 4 things" in problem.search(formula=at_most_three).reason
    monkeypatch.setattr(set_work, "SECONDS_TO_COMPARE", 0)
    assert problem.search(formula=at_most_three).verdict is Verdict.UNDECIDED


def test_comparisons_agree_with_brute_force():
    rng, equivalent = random.Random(16), 0
    for _ in range(1500):
        formula, answer = (random_wff(rng, 2, names="a", letters=(("F", 1),)) for _ in range(2))
        found = compare(formula, [answer])
        if isinstance(found, Difference):
            world = found.world.size, dict(found.world.names), found.world.true
            assert holds(formula, *world) == found.formula_is_true != holds(answer, *world)
        elif found:
            equivalent += formula != answer
            assert not refutable([], Binary(Connective.IFF, formula, answer), size=3)
    assert equivalent > 50
