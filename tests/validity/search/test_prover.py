from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.budget import Budget
from games.engine.refusals import Malformed
from tests.validity.logic.worlds import random_wff, refutable, refutes
from validity.logic.catalogue import ENTRIES
from validity.logic.checker import check, check_lines
from validity.logic.countermodels import Countermodel
from validity.logic.formulas import Atom, Binary, Connective, Not, Sequent
from validity.logic.notation import read_sequent
from validity.logic.proofs import write_proof
from validity.logic.rules import Rule, system
from validity.plugin.referee import TASKS
from validity.search.derivations import to_lines
from validity.search.prover import Invalid, Proved, Unknown, derive, prove
from validity.search.shortening import shorten
from validity.search.splits.decide import decide

LETTERS = [Atom(letter) for letter in "PQRSTUWXYZBCDFGHIJKL"]
formulas = st.recursive(
    st.sampled_from(LETTERS[:4]),
    lambda part: st.builds(Not, part) | st.builds(Binary, st.sampled_from(Connective), part, part),
    max_leaves=8,
)
sequents = st.builds(Sequent, st.lists(formulas, max_size=4).map(tuple), formulas)


def assert_proves(lines, sequent):
    report = check_lines(lines, system())
    assert report.error is None
    assert report.sequent.conclusion == sequent.conclusion
    assert set(report.sequent.premisses) <= set(sequent.premisses)
    assert {n for line in lines for n in line.cited} == set(range(1, len(lines)))


def assert_refutes(model, sequent):
    world = model.size, dict(model.names), set(model.true)
    assert refutes(sequent.premisses, sequent.conclusion, *world)


def test_every_catalogue_sequent_is_proved_in_text_that_reads_back():
    for entry in ENTRIES:
        lines = prove(entry.sequent, Budget(2)).lines
        assert_proves(lines, entry.sequent)
        assert not {Rule.TI, Rule.SI} & {line.rule for line in lines}
        assert check(write_proof(lines), system()).lines == lines


@settings(max_examples=150, deadline=None, derandomize=True)
@given(sequents)
def test_a_propositional_sequent_is_always_settled_as_truth_tables_say(sequent):
    verdict, found = prove(sequent, Budget(5)), decide(sequent, Budget(5))
    if refutable(sequent.premisses, sequent.conclusion, size=1):
        assert_refutes(verdict.countermodel, sequent)
        assert_refutes(found, sequent)
    else:
        assert_proves(verdict.lines, sequent)
        assert_proves(to_lines(found), sequent)
        assert_proves(to_lines(shorten(found, Budget(5))), sequent)


@pytest.mark.parametrize("seed", range(8))
def test_case_splits_settle_random_clauses_over_twenty_letters(seed):
    rng = Random(seed)

    def clause():
        literals = [rng.choice((each, Not(each))) for each in rng.sample(LETTERS, 3)]
        return reduce(lambda a, b: Binary(Connective.OR, a, b), literals)

    sequent = Sequent(tuple(clause() for _ in range(90)), clause())
    found = decide(sequent, Budget(5))
    if isinstance(found, Countermodel):
        assert_refutes(found, sequent)
    else:
        assert_proves(to_lines(shorten(found, Budget(5))), sequent)


def test_a_long_chain_of_biconditionals_is_reversed():
    def chain(letters):
        return reduce(lambda a, b: Binary(Connective.IFF, a, b), letters)

    sequent = Sequent((chain(LETTERS[:10]),), chain(LETTERS[9::-1]))
    assert isinstance(prove(sequent, Budget(10)), Proved)


def test_whatever_is_derived_with_quantifiers_or_few_rules_passes_the_checker():
    rng, derived = Random(1), 0
    for _ in range(300):
        sequent = Sequent(tuple(random_wff(rng, 3) for _ in range(3)), random_wff(rng, 2))
        rules = frozenset(rule for rule in Rule if rule is Rule.A or rng.random() < 0.8)
        if step := derive(sequent, Budget(0.01), rules):
            derived += 1
            assert_proves(to_lines(step), sequent)
            assert {line.rule for line in to_lines(step)} <= rules
    assert derived > 30


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("Q, P |- P", 1),
        ("P -> Q, -Q |- -P", 3),
        ("P v Q |- Q v P", 6),
        ("P, -P |- Q", 6),
        ("|- P v -P", 9),
        ("(Ax)(Fx -> Gx), (Ex)Fx |- (Ex)Gx", 7),
        ("a=b |- b=a", 3),
    ],
)
def test_proofs_are_as_short_as_a_textbook_gives(text, length):
    assert len(prove(read_sequent(text), Budget(2)).lines) <= length


@pytest.mark.parametrize("text", ["P -> -P |- -P", "P, -P |- Q", "|- ((P -> Q) -> P) -> P"])
def test_game_one_does_without_reductio(text):
    rules = system(1).rules
    assert {line.rule for line in prove(read_sequent(text), Budget(2), rules).lines} <= rules


def test_too_few_rules_or_too_little_time_is_unknown_and_never_invalid():
    assert prove(read_sequent("P & Q |- P"), Budget(1), system(1).rules) == Unknown()
    assert prove(read_sequent("P & Q |- P"), Budget(0)) == Unknown()
    assert isinstance(prove(read_sequent("P |- Q"), Budget(1), system(1).rules), Invalid)


def test_the_referee_gives_a_proof_or_a_countermodel():
    ask = TASKS["validity.prove"]
    proof = "1 (1) P -> Q A\n2 (2) P A\n1,2 (3) Q 1,2 MPP"
    assert ask({"sequent": "P -> Q, P |- Q"}) == {"verdict": "proved", "proof": proof}
    answer = ask({"sequent": "(Ex)Fx |- (Ax)Fx", "seconds": 1.5})
    assert (answer["verdict"], answer["countermodel"]["size"]) == ("invalid", 2)


@pytest.mark.parametrize("seconds", [0, -1, 10**400, float("nan"), "2", True])
def test_the_referee_refuses_bad_seconds(seconds):
    with pytest.raises(Malformed, match="seconds"):
        TASKS["validity.prove"]({"sequent": "P |- P", "seconds": seconds})
