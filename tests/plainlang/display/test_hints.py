import re

import pytest

from plainlang.engine.lines import read_action
from plainlang.engine.solutions import judge_solution
from plainlang.logic.notation import read_signed
from plainlang.plugin.puzzles import OkMoveDrill
from plainlang.search import puzzles
from plainlang.search.moves import legal_moves


def move(words):
    return read_action("1 " + re.sub("make (.*) a goal", r"goal \1", words)).move


@pytest.mark.parametrize(("level", "seeds"), [(1, 8), (2, 6), (3, 3), (4, 1), (5, 1)])
def test_every_hint_for_an_ok_move_is_true(level, seeds):
    for seed in range(seeds):
        puzzle = puzzles.make(level, seed)
        right = [each for each in legal_moves(puzzle.mat) if puzzles.judge(puzzle, each).sustained]
        goal, keep, *traps, letter, choice = OkMoveDrill().hints(None, puzzle.to_json())

        assert goal.startswith(f"Find {puzzle.mat.goals[0]} ")
        kept = frozenset(read_signed(keep.split(": ")[1].rstrip(".").replace(" and ", ", ")))
        assert any(
            judge_solution(puzzle.norm, puzzle.mat.after(each), kept, within_one=False).sustained
            for each in right
        )
        for trap in traps:
            assert move(re.match("It is no OK move to (.*?):", trap)[1]) not in right
        assert letter[-2] in {each.letter for each in right}
        pair = choice.split(": ")[1].rstrip(".").split(", or ")
        assert sorted(move(each) in right for each in pair) == [False, True]


def test_a_puzzle_as_the_first_release_stored_it_has_hints():
    stored = {"norm": "((a V b) & c) > d", "letters": "abcd", "goals": "d"}
    stored |= dict.fromkeys(("forbidden", "permitted", "required"), "")
    hints = OkMoveDrill().hints(None, stored)
    assert hints[1] == "Keep this solution possible: b and c."
    assert hints[-1] == "Just one of these is an OK move: forbid a, or permit a."
