"""What the answers are said to show outright is so of the norm."""

from random import Random

from games.engine.budget import Budget
from plainlang.engine import play
from plainlang.engine.actions import Ask
from plainlang.engine.solutions import judge_solution, possible
from plainlang.logic.questions import Question
from plainlang.logic.statements import Signed
from plainlang.search.certainties import heard_solution, plainly_impossible
from plainlang.search.evidence import gather
from plainlang.search.moves import legal_moves
from tests.benchmarks.plainlang_play import made_up


def positions():
    for seed in range(0, 640, 16):
        match, random = made_up(seed + seed // 16 % 6), Random(seed)
        state, letters = play.start(match, 1), list(match.sentences)
        for _ in range(20):
            listed = sorted(random.sample(letters, random.randint(2, 3)))
            *conditions, result = (Signed(each, random.random() < 0.15) for each in listed)
            dots = (random.random() < 0.8 for _ in range(2))
            asked = Ask(1, Question(tuple(conditions), (result,), *dots))
            state = play.evolve(state, play.decide(state, asked))
        evidence = gather(state.exchanges, Budget(60))
        for goal in legal_moves(state.mat):
            mat = state.mat.after(goal)
            yield match.norm, evidence, mat
            while mat.allows_play:
                mat = mat.after(random.choice(legal_moves(mat)))
                yield match.norm, evidence, mat


def test_a_plainly_impossible_mat_is_impossible_and_a_heard_solution_holds():
    impossible = solved = 0
    for norm, evidence, mat in positions():
        if plainly_impossible(evidence, mat):
            impossible += 1
            assert possible(norm, mat) is None
        for near in (False, True):
            if heard := heard_solution(evidence, mat, within_one=near):
                solved += 1
                assert judge_solution(norm, mat, heard, within_one=near).sustained
    assert min(impossible, solved) > 20
