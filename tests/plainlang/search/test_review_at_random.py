"""Random matches, in which the engine is asked about everything that the review says."""

from itertools import combinations
from random import Random

import pytest

from games.engine.budget import Budget
from games.engine.computer import Act, Mark
from games.engine.table import Outcome
from plainlang.display.remarks import ShownRemark
from plainlang.engine import play
from plainlang.engine.actions import (
    Challenge,
    ForceOut,
    Guess,
    Join,
    Leave,
    Pass,
    Play,
    Side,
    Solve,
)
from plainlang.engine.lines import read_action
from plainlang.engine.scores import outcomes
from plainlang.engine.solutions import judge_ok_move, judge_solution, possible
from plainlang.engine.state import MatchStep
from plainlang.logic.meaning import meaning_of
from plainlang.logic.questions import Ultimate
from plainlang.logic.writing import to_notation
from plainlang.search.impossible import at_fault
from plainlang.search.moves import legal_moves
from plainlang.search.review import review
from tests.plainlang.engine.tables import NORM, table

NORMS = [NORM, "(a & Nb) > (c & (Nd > e))", "((a & b) > c) & ((Na & d) > e)"]
SEEDS = range(40)


def condition_sets(norm):
    conditions = sorted(meaning_of(norm).conditions)
    sizes = range(1, len(conditions) + 1)
    return [frozenset(each) for size in sizes for each in combinations(conditions, size)]


def provable(state):
    """The referee is shown every set of conditions, and every move."""
    norm, dispute = state.match.norm, state.dispute
    if not any(
        judge_solution(norm, dispute.mat, each, within_one=dispute.within_one).sustained
        for each in condition_sets(norm)
    ):
        return False
    if (mat := dispute.ok_mat) is None:
        return True
    moves = (move for bonus in (None, *mat.unmoved) for move in legal_moves(mat, bonus))
    return any(judge_ok_move(norm, mat, move).sustained for move in moves)


def true_call(state):
    return provable(state) == state.dispute.within_one


def then(state, action):
    return play.evolve(state, play.decide(state, action))


def moving(state, random):
    seat, norm = state.turn, state.match.norm
    if state.mat.allows_play and (not state.plays or random.random() < 0.7):
        moves = legal_moves(state.mat)
        random.shuffle(moves)
        kept = (move for move in moves if possible(norm, state.mat.after(move)))
        return Play(seat, next(kept, moves[0]) if random.random() < 0.85 else moves[0])
    if random.random() < 0.25:
        return ForceOut(seat)
    seat = random.choice([each for each in state.active if state.challenges(each)])
    kind = random.choice(state.challenges(seat))
    return Challenge(
        seat, kind, random.randrange(1, len(state.plays)) if kind.names_a_play else None
    )


def random_action(state, random):
    seat, norm = random.choice(sorted(state.waiting)), state.match.norm
    if random.random() < 0.01:
        return Leave(seat)
    if state.may_guess(seat) and random.random() < (0.8 if state.dispute else 0.1):
        return Guess(seat, random.choice([to_notation(norm), to_notation(norm), "a > e"]))
    match state.step:
        case MatchStep.MOVING:
            return moving(state, random)
        case MatchStep.JOINING:
            return Join(seat, random.choice(list(Side)))
        case MatchStep.ASKING:
            return read_action(f"{seat} ask .a > .e")
        case MatchStep.SOLVING if random.random() < 0.8:
            mat = state.dispute.ok_mat
            solution = possible(norm, state.dispute.mat) or random.choice(condition_sets(norm))
            return Solve(seat, solution, random.choice(legal_moves(mat)) if mat else None)
    return Pass(seat)


def random_match(seed):
    """The state before each event, and then the last."""
    random = Random(seed)
    options = {"opening_questions": seed % 3, "staked_challenges": seed % 4 == 0}
    states = [table("", random.choice([2, 2, 3, 4]), random.choice(NORMS), **options)]
    while not states[-1].finished:
        states.append(then(states[-1], random_action(states[-1], random)))
    return states


def beatable(state):
    seat = state.turn
    calls = [
        Challenge(seat, kind, named)
        for kind in state.challenges(seat)
        for named in (range(1, len(state.plays)) if kind.names_a_play else [None])
    ]
    return any(true_call(then(state, call)) for call in calls)


def is_right(before, event):
    after, action = play.evolve(before, event), event.action
    match action:
        case Play():
            return not beatable(after)
        case Challenge() | ForceOut():
            return true_call(after)
        case Join():
            return true_call(after) == (action.side is Side.CHALLENGER)
        case Solve():
            return event.verdict.sustained
        case Pass() if before.step is MatchStep.SOLVING:
            return not provable(before)
    return event.reply is Ultimate.CONGRATULATIONS


def check_match(seed):
    *states, finished = random_match(seed)
    remarks = {remark.event: remark for remark in review(finished)}
    for number, (before, event) in enumerate(zip(states, finished.log, strict=True), 1):
        remark = remarks.get(number)
        if remark is None:
            assert before.step in (MatchStep.OPENING, MatchStep.ASKING, MatchStep.GUESSING)
            assert not isinstance(event.action, Guess | Leave)
            continue
        assert remark.seat == event.action.seat
        assert remark.mark is not Mark.UNKNOWN
        assert (remark.mark in (Mark.SAFE, Mark.RIGHT)) == is_right(before, event), remark
        shown = ShownRemark(remark, play.evolve(before, event), finished.match.norm)
        assert shown.reasons
        if shown.better:
            assert is_right(before, play.decide(before, shown.better)), remark
    return states, finished, list(remarks.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_engine_agrees_with_each_mark_and_each_better_action(seed):
    states, finished, remarks = check_match(seed)
    losers = {seat for seat, outcome in outcomes(finished).items() if outcome is Outcome.LOST}
    lost = [remark for remark in remarks if remark.decisive]
    assert len(lost) == len({remark.seat for remark in lost})
    assert losers.issuperset(remark.seat for remark in lost)
    for seat in losers.difference(remark.seat for remark in lost):
        assert finished.finders
        assert not any(state.may_guess(seat) for state in states)
    for remark in lost:
        if remark.act is not Act.GUESS and "not finding the norm" not in remark.evidence:
            assert remark.mark in (Mark.FLUB, Mark.WRONG)


def test_the_part_at_fault_is_impossible_by_itself():
    ends = [random_match(seed)[-1] for seed in SEEDS]
    mats = [(end.match.norm, end.mat) for end in ends if end.plays]
    impossible = [(norm, mat) for norm, mat in mats if possible(norm, mat) is None]
    assert impossible
    for norm, mat in impossible:
        part = at_fault(norm, mat, Budget(60))
        assert set(part.unmoved) >= set(mat.unmoved)
        for each in condition_sets(norm):
            assert not judge_solution(norm, part, each, within_one=False).sustained
