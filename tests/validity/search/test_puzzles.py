import json

import pytest

from games.engine.computer import Mark
from games.engine.refusals import Illegal, Malformed
from validity.engine.actions import Added
from validity.engine.basis import judge
from validity.engine.lines import read_placement
from validity.logic.checker import check
from validity.logic.padding import first_padding
from validity.logic.rules import system
from validity.search.moves import legal_moves
from validity.search.puzzles import LEVELS, Kind, Puzzle, make


def padded(proof):
    return first_padding(check(proof, system()).lines)


def stored(puzzle):
    copy = Puzzle.from_json(json.loads(json.dumps(puzzle.to_json())))
    assert copy == puzzle
    return copy


def test_proof_puzzles_are_solved_by_their_answers_and_grow_longer():
    puzzles = [stored(make(Kind.PROOF, level, 1)) for level in LEVELS]
    for puzzle in puzzles:
        assert judge(puzzle.answer, puzzle.mat, Added.NONE, system(puzzle.game)).sustained
        assert not padded(puzzle.answer)
    lengths = [len(puzzle.answer.splitlines()) for puzzle in puzzles]
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize("level", LEVELS)
def test_most_moves_flub_and_the_referee_accepts_the_evidence(level):
    puzzle = stored(make(Kind.SAFE_MOVE, level, 1))
    rules = system(puzzle.game, no_padding=puzzle.no_padding)
    marks = {move: puzzle.judge_move(move) for move in legal_moves(puzzle.mat)}
    assert marks[read_placement(puzzle.answer)].mark is Mark.SAFE
    assert sum(judgement.mark is Mark.FLUB for judgement in marks.values()) > len(marks) / 2
    for move, judgement in marks.items():
        assert judgement.mark is not Mark.UNKNOWN
        if judgement.kind != "impossible":
            added = Added.NONE if judgement.kind else Added.ANY
            after = puzzle.mat.place(move)
            assert judge(judgement.evidence, after, added, rules).sustained
            assert not padded(judgement.evidence)


def test_a_puzzle_that_was_stored_without_the_ban_on_padding_stays_so():
    data = make(Kind.SAFE_MOVE, 1, 0).to_json()
    assert data.pop("no_padding")
    assert not Puzzle.from_json(data).no_padding


def test_an_illegal_answer_and_an_unknown_level_are_refused():
    with pytest.raises(Illegal):
        make(Kind.SAFE_MOVE, 1, 0).judge_move(read_placement("reject F"))
    with pytest.raises(Malformed):
        make(Kind.PROOF, 0, 0)
