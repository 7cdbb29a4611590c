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


@pytest.mark.parametrize("level", puzzles.LEVELS)
def test_every_hint_for_an_ok_move_is_true(level):
    for seed in range(6):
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
