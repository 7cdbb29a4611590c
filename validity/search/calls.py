"""Whether a challenge, claim, answer, proof or departure was right, and what was better."""

from dataclasses import replace

from games.engine.computer import Mark
from validity.engine.actions import (
    Added,
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    ClaimKind,
    HandIn,
    Leave,
    Reply,
)
from validity.engine.lines import write_placement
from validity.engine.mat import Mat
from validity.engine.state import State
from validity.search.bases import Found, NoBasis, Undecided
from validity.search.deciding import is_lost
from validity.search.hindsight import Hindsight, Step
from validity.search.marks import Fact, Judgement

EXPLAINING_SECONDS = 0.4

_FACTS = {
    Added.NONE: (Fact.COMPLETE, Fact.INCOMPLETE),
    Added.ONE: (Fact.ONE_SHORT, Fact.NOT_ONE_SHORT),
    Added.ANY: (Fact.POSSIBLE, Fact.IMPOSSIBLE),
}
_OPPOSITE = {Mark.RIGHT: Mark.WRONG, Mark.WRONG: Mark.RIGHT, Mark.UNKNOWN: Mark.UNKNOWN}


def judge_call(step: Step, hindsight: Hindsight) -> Judgement:
    """For any action of a player's but a move."""
    state = step.before
    match step.action:
        case Challenge() as challenge:
            return _challenge(challenge, state, hindsight)
        case Claim() | Answer(reply=Reply.AGREE):
            claim = state.claim or step.after.claim
            assert claim
            return _claim(claim, state.mat, hindsight)
        case Answer(reply=reply):
            short = _there_is(state.mat, Added.ONE, hindsight)
            return short if reply is Reply.SUPPORT else _denied(short)
        case HandIn() as proof:
            return _proof(proof, step.after, hindsight)
        case Leave(seat):
            return _departure(state, seat, hindsight)
        case other:
            raise ValueError(f"{other} is no call.")


def better_action(state: State, seat: int, hindsight: Hindsight) -> str:
    """What the seat could have done here, as a record gives it, if that can be shown."""
    mat = state.mat
    if ChallengeKind.COMPLETE in state.challenges(seat) and (call := _flub(state, hindsight)):
        return call
    if Reply.SUPPORT in state.replies(seat):
        return Reply.SUPPORT.value if hindsight.has(mat, Added.ONE) else Reply.ABSTAIN.value
    if state.claim and state.replies(seat):
        return _better_answer(state.claim, mat, hindsight)
    if not state.claims(seat):
        return ""
    if not state.moves and isinstance(hindsight.settle(mat, Added.ANY), NoBasis):
        return f"claim {ClaimKind.INADEQUATE}"
    move, stuck = hindsight.way_out(mat)
    if move:
        return write_placement(move)
    return f"claim {ClaimKind.STUCK}" if stuck and hindsight.has(mat, Added.ONE) else ""


def _flub(state: State, hindsight: Hindsight) -> str:
    last = len(state.moves)
    for number in range(last, 0, -1):
        mat = state.mat_after(number)
        if isinstance(hindsight.known(mat, Added.NONE), Found):
            return f"challenge {ChallengeKind.COMPLETE}" + (f" {number}" if number < last else "")
        if isinstance(hindsight.known(mat, Added.ANY), NoBasis):
            return f"challenge {ChallengeKind.IMPOSSIBLE}"
    return ""


def _better_answer(claim: Claim, mat: Mat, hindsight: Hindsight) -> str:
    found = _claim(claim, mat, hindsight)
    if found.mark is not Mark.WRONG:
        return Reply.AGREE.value if found.mark is Mark.RIGHT else ""
    if found.kind == Fact.NOT_STUCK and (move := hindsight.way_out(mat).move):
        return f"challenge {ChallengeKind.SAFE} {write_placement(move)}"
    stuck = claim.kind is ClaimKind.STUCK
    return f"challenge {ChallengeKind.NO_PROOF if stuck else ChallengeKind.ADEQUATE}"


def _there_is(mat: Mat, added: Added, hindsight: Hindsight, before: Mat | None = None) -> Judgement:
    """The mark for saying that this mat has such a basis."""
    there_is, there_is_not = _FACTS[added]
    match hindsight.settle(mat, added):
        case Found(proof):
            found = Judgement(Mark.RIGHT, there_is.value, proof)
        case NoBasis():
            found = Judgement(Mark.WRONG, there_is_not.value)
        case Undecided():
            found = Judgement(Mark.UNKNOWN)
    return hindsight.explain(found, mat, before, EXPLAINING_SECONDS)


def _denied(found: Judgement) -> Judgement:
    return replace(found, mark=_OPPOSITE[found.mark])


def _challenge(challenge: Challenge, state: State, hindsight: Hindsight) -> Judgement:
    mat = state.mat_after(challenge.move or len(state.moves))
    match challenge.kind:
        case ChallengeKind.COMPLETE:
            return _there_is(mat, Added.NONE, hindsight)
        case ChallengeKind.IMPOSSIBLE:
            return _denied(_there_is(mat, Added.ANY, hindsight))
        case ChallengeKind.ADEQUATE:
            return _there_is(mat, Added.ANY, hindsight)
        case ChallengeKind.NO_PROOF:
            return _denied(_there_is(mat, Added.ONE, hindsight))
        case ChallengeKind.SAFE:
            assert challenge.safe
            after = mat.place(challenge.safe)
            incomplete = _denied(_there_is(after, Added.NONE, hindsight))
            if incomplete.mark is Mark.WRONG:
                return incomplete
            possible = _there_is(after, Added.ANY, hindsight, mat)
            if possible.mark is not Mark.RIGHT:
                return possible
            safe = incomplete.mark is Mark.RIGHT
            return replace(possible, kind=Fact.SAFE.value) if safe else incomplete


def _claim(claim: Claim, mat: Mat, hindsight: Hindsight) -> Judgement:
    if claim.kind is ClaimKind.INADEQUATE:
        return _denied(_there_is(mat, Added.ANY, hindsight))
    short = _there_is(mat, Added.ONE, hindsight)
    if short.mark is Mark.WRONG:
        return short
    move, stuck = hindsight.way_out(mat)
    if move:
        return Judgement(Mark.WRONG, Fact.NOT_STUCK.value)
    return short if stuck else Judgement(Mark.UNKNOWN)


def _proof(proof: HandIn, after: State, hindsight: Hindsight) -> Judgement:
    duty = after.dispute and after.dispute.duty(proof.seat)
    assert duty
    if duty.verdict and duty.verdict.sustained:
        return Judgement(Mark.RIGHT)
    passed = _denied(_there_is(duty.mat, duty.added, hindsight, after.mat))
    return replace(passed, mark=Mark.WRONG) if proof.text.strip() else passed


def _departure(state: State, seat: int, hindsight: Hindsight) -> Judgement:
    """Right if the game was lost already. It comes with the proof that the seat had to write."""
    duties = state.dispute.duties if state.dispute else ()
    owed = [duty for duty in duties if not duty.handed_in]
    if any(isinstance(hindsight.settle(duty.mat, duty.added), Undecided) for duty in owed):
        return Judgement(Mark.UNKNOWN)
    mark = Mark.RIGHT if is_lost(state, seat, hindsight) else Mark.WRONG
    if own := next((duty for duty in owed if duty.seat == seat), None):
        return replace(_there_is(own.mat, own.added, hindsight, state.mat), mark=mark)
    return Judgement(mark)
