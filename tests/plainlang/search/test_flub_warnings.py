import re
from random import Random

import pytest

from games.engine.computer import Mark
from plainlang.engine import play
from plainlang.engine.actions import Play
from plainlang.engine.lines import read_action
from plainlang.search.flub_warnings import flub_warning
from plainlang.search.moves import legal_moves
from plainlang.search.review import review
from tests.plainlang.engine.tables import OPENING, after, table


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("", "1 goal a", "No solution can reach that goal"),
        ("1 goal f", "2 forbid a", "After your play no solution is possible"),
        ("1 goal a", "2 permit b", "even before your play"),
        ("1 goal f / 2 permit a / 3 goal d", "1 permit c", "Your play leaves a solution within"),
        (OPENING, "2 forbid b", "Play 4 left a solution within one"),
    ],
)
def test_each_kind_of_flub_is_named(before, line, words):
    assert words in flub_warning(table(before), read_action(line))


@pytest.mark.parametrize("seed", range(6))
def test_it_warns_of_just_the_plays_that_the_review_calls_flubs_and_names_no_letter(seed):
    chance, state, warnings = Random(seed), table(players=2), []
    while state.mat.allows_play:
        moves = [Play(state.turn, move) for move in legal_moves(state.mat)]
        safe = [each for each in moves[:: seed % 3 + 1] if not flub_warning(state, each)]
        chosen = chance.choice(safe if safe and chance.random() < 0.7 else moves)
        warnings.append(flub_warning(state, chosen))
        state = play.evolve(state, play.decide(state, chosen))
    marks = [remark.mark for remark in review(after(state, "0 end"))]
    assert marks == [Mark.FLUB if warning else Mark.SAFE for warning in warnings]
    assert not re.search(r"\bN?[b-f]\b", " ".join(warnings))
