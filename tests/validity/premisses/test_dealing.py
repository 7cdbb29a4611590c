from random import Random

import pytest

from games.engine.refusals import Refusal
from tests.validity.premisses.screen import is_substantive, is_too_easy, rules_used, screen
from tests.validity.search.tables import after
from validity.engine import play
from validity.engine.actions import Added
from validity.engine.basis import judge
from validity.engine.lines import read_action
from validity.engine.mat import Mat, Placement, Section
from validity.engine.sets import GAMES
from validity.engine.squares import read_squares
from validity.logic.checker import check
from validity.logic.rules import Rule, system
from validity.search.premiss_deals import patterns, premiss_deal, rules_to_practise


@pytest.mark.parametrize("game", GAMES)
def test_every_pattern_is_possible_by_a_substantive_proof_with_the_rules_it_needs(game):
    rules = system(game, no_padding=True)
    for pattern in patterns(game):
        mat = after(play.start(game, 2), pattern.deal).mat
        for square in read_squares(pattern.spare):
            mat = mat.place(Placement(square, Section.REJECTED))
        proof = pattern.proof.replace(" | ", "\n")
        assert judge(proof, mat, Added.ANY, rules).sustained, pattern
        lines = check(proof, rules).lines
        assert pattern.needs <= set(rules_used(lines)), pattern
        assert is_substantive(lines), pattern


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_of_a_game_can_be_practised(game):
    assert set(rules_to_practise(game)) == system(game).rules - {Rule.A, Rule.TI}


@pytest.mark.parametrize("game", GAMES)
def test_a_dealt_pattern_is_not_too_easy(game):
    for seed in range(2):
        assert not is_too_easy(premiss_deal(game, (), Random(seed)), game)


@pytest.mark.parametrize(("game", "rule"), [(1, Rule.MTT), (2, Rule.OR_E), (5, Rule.UI)])
def test_a_deal_needs_the_named_rule(game, rule):
    deal = premiss_deal(game, [rule], Random(0))
    found, needs = screen(deal, game)
    assert rule in needs
    mat = Mat(deal.squares, deal.premisses)
    assert judge(found.proof, mat, Added.ANY, system(game, no_padding=True)).sustained


@pytest.mark.parametrize("game", GAMES)
def test_deals_vary_and_follow_their_seed(game):
    deals = [premiss_deal(game, [Rule.MTT], Random(seed)) for seed in range(40)]
    assert len(set(deals)) > 30
    assert deals[0] == premiss_deal(game, [Rule.MTT], Random(0))


@pytest.mark.parametrize(
    "squares",
    [
        "-> e y; x -> y; x",  # One step.
        "-> e z; x -> y; y -> z; x",  # Two steps, but only two squares from complete.
        "-> -> -> & e i i x x y y z z; x -> y; y -> z",  # &I would join the premisses.
        "-> i z; x -> y; y -> z",  # Impossible.
    ],
)
def test_the_screen_refuses(squares):
    assert screen(read_action(f"0 deal {squares}"), 2) is None


@pytest.mark.parametrize(
    ("proof", "substantive"),
    [
        ("1 (1) x & y A | 1 (2) x 1 &E", False),
        ("1 (1) x & y A | 1 (2) x 1 &E | 1 (3) x v z 2 vI", True),
        ("1 (1) x A | 2 (2) y A | 1,2 (3) x & y 1,2 &I | 1,2 (4) (x & y) v x 3 vI", False),
        ("1 (1) x A | 1 (2) x & x 1,1 &I | 1 (3) x 2 &E | 1 (4) x v y 3 vI", False),
    ],
)
def test_what_is_substantive(proof, substantive):
    assert is_substantive(check(proof.replace(" | ", "\n"), system(2)).lines) == substantive


def test_a_rule_that_the_game_lacks_is_refused():
    with pytest.raises(Refusal, match="Game 1 has no deals that need RAA"):
        premiss_deal(1, [Rule.MTT, Rule.RAA], Random(0))
