"""Play on the mat, by the norm that the player believes in. Any of it may raise OverBudget."""

from dataclasses import replace
from random import Random

from games.engine.budget import Budget
from plainlang.engine.actions import (
    Challenge,
    ChallengeKind,
    ForceOut,
    Join,
    Play,
    Side,
    Solve,
)
from plainlang.engine.mat import Mat, Move, Section
from plainlang.engine.solutions import possible, within_one
from plainlang.engine.state import Dispute, State
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import Signed, Statement
from plainlang.search.certainties import heard_solution, plainly_impossible
from plainlang.search.evidence import CONDITIONS, SHIFT, Evidence
from plainlang.search.moves import legal_moves, ok_moves
from plainlang.search.terms import bits_of, signed_in

EXPOSED_PLAYS = 2
"""The first plays are made knowing least, so their makers guard against a P challenge above all."""


def challenge(view: State, seat: int, norm: Statement, budget: Budget) -> Challenge | None:
    """A challenge that this norm would uphold, if there is one."""
    if not view.challenges(seat):
        return None
    last = len(view.plays)
    if possible(norm, view.mat) is None:
        if last > 1 and possible(norm, view.mats[-2]) is None:
            return Challenge(seat, ChallengeKind.CP, last - 1, last)
        return Challenge(seat, ChallengeKind.P, seen=last)
    for play in range(last, 0, -1):
        budget.check()
        if within_one(norm, view.mats[play]) and any(ok_moves(norm, view.mats[play - 1], budget)):
            if play == last:
                return Challenge(seat, ChallengeKind.A, seen=last)
            return Challenge(seat, ChallengeKind.CA, play, last)
    return None


def move(
    view: State,
    seat: int,
    norm: Statement,
    evidence: Evidence,
    random: Random,
    budget: Budget,
    *,
    sure: bool,
) -> Play | Challenge | ForceOut | None:
    """None if no play keeps a solution possible. A force-out that fails scores nothing, so a
    player in doubt does not declare one, unless the alternative is to stake the norm."""
    mat, seen, staked = view.mat, len(view.plays), view.staked_challenges
    if mat.goals:
        if (sure or (staked and not mat.allows_play)) and within_one(norm, mat):
            return ForceOut(seat, seen)
        if view.challenges(seat) and seen > 1 and not staked and possible(norm, mat) is None:
            return Challenge(seat, ChallengeKind.P, seen=seen)
    results = meaning_of(norm).results
    moves = [
        each
        for each in legal_moves(mat)
        if each.section is not Section.GOAL or each.signed in results
    ]
    random.shuffle(moves)
    if not sure:
        moves.sort(key=lambda each: _risk(evidence, mat, each))
        if moves and seen < EXPOSED_PLAYS:
            least = _risk(evidence, mat, moves[0])
            moves = [each for each in moves if _risk(evidence, mat, each) == least]
    forced = None
    for each in moves:
        budget.check()
        if _is_ok(norm, mat.after(each)):
            return Play(seat, _with_bonus(norm, mat, each, budget) if sure else each, seen)
        if forced is None and possible(norm, mat.after(each)):
            forced = Play(seat, each, seen)
    return forced


def natural_move(view: State, evidence: Evidence, random: Random) -> Move:
    """A play that looks harmless, by one who has worked out no solution. The mat allows a play."""
    mat = view.mat
    moves = legal_moves(mat)
    random.shuffle(moves)
    if len(view.plays) < EXPOSED_PLAYS:
        moves.sort(key=lambda each: _risk(evidence, mat, each))
    plain = replace(evidence, norm=None)
    return next(
        (each for each in moves if not plainly_impossible(plain, mat.after(each))), moves[0]
    )


def _risk(evidence: Evidence, mat: Mat, move: Move) -> tuple[bool, ...]:
    """Whatever the norm is, to permit a letter spoils no solution. The safest goal is one that has
    been heard to be reached, and the next one that has been heard to be a result."""
    return (
        move.section is not Section.PERMITTED,
        heard_solution(evidence, mat.after(move), within_one=False) is None,
        not bits_of([move.signed]) << SHIFT & evidence.roles and move.section is Section.GOAL,
        move.negated,
    )


def _is_ok(norm: Statement, mat: Mat) -> bool:
    return within_one(norm, mat) is None and possible(norm, mat) is not None


def _with_bonus(norm: Statement, mat: Mat, move: Move, budget: Budget) -> Move:
    """A bonus takes a safe letter away from the next player."""
    for letter in mat.unmoved:
        budget.check()
        longer = Move(move.section, move.letter, move.negated, letter)
        if mat.objection(longer) is None and _is_ok(norm, mat.after(longer)):
            return longer
    return move


def join(view: State, seat: int, written: Solve | None, *, sure: bool) -> Join:
    """It takes on the burden only if it can sustain it. A solution within one that rests on a
    doubtful norm is not worth the lower score of joining the challenger."""
    assert view.dispute
    assert isinstance(view.dispute.call, Challenge)
    burden = view.dispute.call.kind.burden
    if burden is Side.MOVER:
        return Join(seat, Side.MOVER if written else Side.CHALLENGER)
    return Join(seat, Side.CHALLENGER if sure and written and written.ok_move else Side.MOVER)


def solution(
    dispute: Dispute, seat: int, norm: Statement | None, evidence: Evidence, budget: Budget
) -> Solve | None:
    """With no norm to work from, it can only repeat a solution that the table has heard."""
    mat = dispute.mat
    conditions = heard_solution(evidence, mat, within_one=dispute.within_one)
    if norm is None:
        return Solve(seat, conditions) if conditions else None
    if conditions is None:
        conditions = (within_one if dispute.within_one else possible)(norm, mat)
        if conditions is None:
            return None
        if not evidence.norm:
            spare = mat.permitted if dispute.within_one else (*mat.permitted, *mat.unmoved)
            conditions = _hedged(norm, conditions, spare, evidence)
    ok_move = next(ok_moves(norm, dispute.ok_mat, budget), None) if dispute.ok_mat else None
    return Solve(seat, conditions, ok_move)


def _hedged(
    norm: Statement, conditions: frozenset[Signed], spare: tuple[str, ...], evidence: Evidence
) -> frozenset[Signed]:
    """A needless condition does no harm, and may be needed after all if the norm is not this."""
    for each in signed_in(evidence.roles & CONDITIONS):
        if each.letter in spare and meaning_of(norm).consistent({*conditions, each}):
            conditions |= {each}
    return conditions
