"""The eight games of VALIDITY as a `games.engine.table.Engine`."""

from dataclasses import replace

from games.engine.refusals import Malformed
from games.engine.rulings import Rulings, check_rulings
from games.engine.table import Outcome, Phase, Standing
from validity.engine.actions import (
    Action,
    Added,
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    ClaimKind,
    Deal,
    Event,
    HandIn,
    Leave,
    Move,
    Reply,
    Verdict,
)
from validity.engine.basis import judge
from validity.engine.endings import by_leaving, by_proofs, is_barely_played
from validity.engine.legality import check_action
from validity.engine.mat import Mat
from validity.engine.sets import check_game
from validity.engine.squares import in_order
from validity.engine.state import Dispute, Duty, Ending, State
from validity.logic.books import LEMMON
from validity.logic.textbook import Textbook

MIN_PLAYERS = 2
MAX_PLAYERS = 12


def start(
    game: int,
    players: int,
    loose: bool = False,
    *,
    no_padding: bool = False,
    rulings: int = Rulings.FIRST,
    book: Textbook = LEMMON,
) -> State:
    """A table that waits for its deal."""
    check_game(game)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Malformed(f"A table seats from {MIN_PLAYERS} to {MAX_PLAYERS} players.")
    edition = check_rulings(rulings)
    return State(game, players, loose, no_padding=no_padding, rulings=edition, book=book)


def decide(state: State, action: Action, /) -> Event:
    check_action(state, action)
    if isinstance(action, HandIn) and state.dispute and (duty := state.dispute.duty(action.seat)):
        for_draw = state.dispute.challenge is None
        verdict = judge(action.text, duty.mat, duty.added, state.system, for_draw, state.book)
        return Event(action, verdict)
    return Event(action)


def evolve(state: State, event: Event, /) -> State:
    action = event.action
    state = replace(state, log=(*state.log, action))
    match action:
        case Deal():
            mat = Mat(in_order(action.squares), action.premisses)
            return _begin(replace(state, mats=(mat,)), Phase.MOVING)
        case Move():
            mats = (*state.mats, state.mat.place(action.placement))
            return _begin(replace(state, mats=mats, moves=(*state.moves, action)), Phase.MOVING)
        case Claim():
            return _begin(replace(state, claim=action), Phase.ANSWERING)
        case Challenge():
            return _challenged(state, action)
        case Answer():
            return _answered(replace(state, answers={**state.answers, action.seat: action.reply}))
        case HandIn():
            return _handed_in(state, action, event.verdict)
        case Leave():
            return _left(state, action)


def standing(state: State, /) -> Standing:
    ending = state.ending
    if ending is None:
        return Standing(state.phase, state.waiting, state.stage)
    outcomes = (
        dict.fromkeys(state.seats, Outcome.MIDDLE)
        | dict.fromkeys(ending.winners, Outcome.WON)
        | dict.fromkeys(ending.losers, Outcome.LOST)
        | dict.fromkeys(ending.drawn, Outcome.DRAWN)
    )
    return Standing(state.phase, stage=state.stage, outcomes=outcomes, hollow=ending.hollow)


def view_for(state: State, seat: int | None, /) -> State:
    """Until every proof is in, a seat sees only its own, and nobody sees a verdict."""
    if state.dispute is None or state.dispute.all_in:
        return state
    duties = tuple(
        replace(duty, text=duty.text if duty.seat == seat else None, verdict=None)
        for duty in state.dispute.duties
    )
    log = tuple(done for done in state.log if not isinstance(done, HandIn) or done.seat == seat)
    return replace(state, dispute=replace(state.dispute, duties=duties), log=log)


def _begin(state: State, phase: Phase) -> State:
    return replace(state, phase=phase, stage=state.stage + 1)


def _challenged(state: State, challenge: Challenge) -> State:
    claimant = state.turn
    duties: tuple[Duty, ...]
    match challenge.kind:
        case ChallengeKind.COMPLETE | ChallengeKind.IMPOSSIBLE:
            mover = state.moves[-1].seat
            mat = state.mat_after(challenge.move or len(state.moves))
            if challenge.kind is ChallengeKind.COMPLETE:
                duties = (Duty(challenge.seat, mat, Added.NONE),)
            else:
                duties = (Duty(mover, mat, Added.ANY),)
            dispute = Dispute(challenge, mover, duties)
            return _begin(replace(state, claim=None, answers={}, dispute=dispute), Phase.WRITING)
        case ChallengeKind.ADEQUATE:
            duties = (Duty(challenge.seat, state.mat, Added.ANY),)
        case ChallengeKind.SAFE:
            assert challenge.safe
            mat = state.mat.place(challenge.safe)
            duties = (Duty(challenge.seat, mat, Added.ANY), Duty(claimant, mat, Added.NONE))
        case ChallengeKind.NO_PROOF:
            state = replace(state, dispute=Dispute(challenge, claimant, ()))
            return _answered(_begin(state, Phase.ANSWERING))
    return _begin(replace(state, dispute=Dispute(challenge, claimant, duties)), Phase.WRITING)


def _answered(state: State) -> State:
    """Go on from a claim if every answer is in. Whoever stands with the claim must write."""
    claim = state.claim
    assert claim
    writers = {seat for seat, reply in state.answers.items() if reply is not Reply.ABSTAIN}
    writers.difference_update(state.left)
    duties = tuple(Duty(seat, state.mat, Added.ONE) for seat in sorted({state.turn, *writers}))
    if state.dispute:
        state = replace(state, dispute=replace(state.dispute, duties=duties))
        return state if state.unanswered else _begin(state, Phase.WRITING)
    if state.unanswered:
        return state
    if claim.kind is ClaimKind.INADEQUATE:
        return _begin(replace(state, claim=None, answers={}), Phase.DEALING)
    return _begin(replace(state, dispute=Dispute(None, state.turn, duties)), Phase.WRITING)


def _handed_in(state: State, proof: HandIn, verdict: Verdict | None) -> State:
    assert state.dispute
    duties = tuple(
        replace(duty, handed_in=True, text=proof.text, verdict=verdict)
        if duty.seat == proof.seat
        else duty
        for duty in state.dispute.duties
    )
    return _with_duties(state, duties)


def _with_duties(state: State, duties: tuple[Duty, ...]) -> State:
    assert state.dispute
    dispute = replace(state.dispute, duties=duties)
    state = replace(state, dispute=dispute)
    if not dispute.all_in:
        return state
    ending = by_proofs(dispute)
    if state.rulings >= Rulings.FAIR_PLAY and not dispute.challenge and is_barely_played(state):
        ending = replace(ending, hollow=bool(ending.drawn))
    return _end(state, ending)


def _left(state: State, leave: Leave) -> State:
    """Whoever is party to a challenge concedes it by leaving. It goes on without anyone else."""
    dispute = state.dispute
    if state.rulings < Rulings.FAIR_PLAY or not dispute or not dispute.challenge:
        return _end(state, by_leaving(state, leave))
    parties = (dispute.challenge.seat, dispute.defender)
    if leave.seat in parties:
        other = tuple(seat for seat in parties if seat != leave.seat)
        return _end(state, Ending(other, (leave.seat,), leave=leave))
    state = replace(state, left=(*state.left, leave.seat))
    if state.phase is Phase.ANSWERING:
        return _answered(state)
    return _with_duties(state, tuple(duty for duty in dispute.duties if duty.seat != leave.seat))


def _end(state: State, ending: Ending) -> State:
    ending = replace(ending, losers=tuple(sorted({*ending.losers, *state.left})))
    return _begin(replace(state, ending=ending), Phase.FINISHED)
