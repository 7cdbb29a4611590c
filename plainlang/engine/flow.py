"""How each event carries a match forward. Answers and verdicts come with the event."""

from dataclasses import replace

from games.engine.table import REFEREE, Departure
from plainlang.engine.actions import (
    Ask,
    Challenge,
    EndMatch,
    Event,
    ForceOut,
    GiveUp,
    Guess,
    Join,
    Late,
    Leave,
    Pass,
    Play,
    Remove,
    Ruling,
    Side,
    Silent,
    Solve,
    Stall,
    Verdict,
)
from plainlang.engine.state import Dispute, Ending, Exchange, MatchStep, State
from plainlang.logic.questions import Ultimate


def evolve(state: State, event: Event, /) -> State:
    return _keep_stall(_apply(replace(state, log=(*state.log, event)), event))


def _apply(state: State, event: Event) -> State:
    action, seat = event.action, event.action.seat
    match action:
        case Play():
            state = replace(
                state,
                mats=(*state.mats, state.mat.after(action.move)),
                plays=(*state.plays, action),
                giving_up=state.giving_up - {seat},
            )
            return _next_turn(state)
        case Guess() | Pass() if state.step is MatchStep.GUESSING:
            return _go_on(replace(state, guesses={**state.guesses, seat: event}))
        case Ask() | Guess():
            state = replace(state, asked=True, pending=Exchange(action, event.reply, state.round))
            return _begin(state, state.step) if state.has_referee else _hear(state)
        case Ruling():
            assert state.pending
            ruled = replace(state.pending, ruling=action.reply, verdict=event.verdict)
            return _hear(replace(state, pending=ruled))
        case Pass() if seat == REFEREE:
            return _hear(state)
        case Pass() if state.step is MatchStep.OPENING:
            return _next_opening_turn(state)
        case Solve() | Pass():
            return _handed_in(state, action, event.verdict)
        case Challenge():
            return _challenged(_hear(state), action, event.verdict)
        case ForceOut():
            dispute = Dispute(action, state.plays[-1].seat, state.mat, writers=state.active)
            return _begin(replace(state, dispute=dispute), MatchStep.SOLVING)
        case Join():
            return _go_on(_joined(state, seat, action.side))
        case GiveUp():
            return _go_on(replace(state, giving_up=state.giving_up | {seat}))
        case Silent():
            return _go_on(_next_turn(replace(state, giving_up=state.giving_up | {seat})))
        case Leave():
            return _left(state, seat, action.why)
        case Remove():
            return _left(state, action.target, Departure.REMOVED)
        case Stall():
            return replace(state, stalled=state.stallable(seat), stage=state.stage + 1)
        case Late():
            return replace(
                state,
                lates={**state.lates, seat: state.lates.get(seat, 0) + 1},
                late_in_a_row={**state.late_in_a_row, seat: state.late_in_a_row.get(seat, 0) + 1},
                marked_late=state.marked_late | (state.stalled & {seat}),
            )
        case EndMatch():
            return _end(state, Ending.BY_HOST)
    raise ValueError("A sealed entry belongs to a view, and is never an event.")


def _begin(state: State, step: MatchStep) -> State:
    """Start a new wait, which restarts the clock and ends any stall."""
    return replace(
        state,
        step=step,
        stage=state.stage + 1,
        stalled=frozenset(),
        marked_late=frozenset(),
        late_in_a_row={},
    )


def _keep_stall(state: State) -> State:
    """Free those who have acted. The clock restarts when a period, or the whole stall, is over."""
    waiting = state.waiting
    runs = {seat: run for seat, run in state.late_in_a_row.items() if seat in waiting}
    stalled, marked = state.stalled & waiting, state.marked_late & waiting
    over = bool(state.stalled) and stalled == marked
    return replace(
        state,
        stalled=stalled,
        marked_late=frozenset() if over else marked,
        late_in_a_row=runs,
        stage=state.stage + over,
    )


def _next_turn(state: State) -> State:
    return _begin(replace(state, turn=state.seat_after(state.turn), asked=False), state.step)


def _next_opening_turn(state: State) -> State:
    """The first goal is due after the last round, or as soon as the norm is found."""
    if not state.finders and state.turn < state.active[-1]:
        return _next_turn(state)
    state = replace(state, turn=state.active[0], asked=False)
    if state.finders or state.opening_round == state.opening_questions:
        return _begin(state, MatchStep.MOVING)
    return _begin(replace(state, opening_round=state.opening_round + 1), MatchStep.OPENING)


def _go_on(state: State) -> State:
    """End the match, or start its next step, if nothing more is owed."""
    if state.finished:
        return state
    if len(state.active) < min(2, state.players):
        return _end(state, Ending.DESERTED)
    if state.giving_up.issuperset(state.active):
        return _end(state, Ending.GIVEN_UP)
    if state.waiting:
        return state
    if state.step is MatchStep.JOINING:
        return _go_on(_begin(state, MatchStep.SOLVING))
    state = _publish(state)
    if state.finders:
        return _end(state, Ending.FOUND)
    if state.step is MatchStep.SOLVING:
        return _next_round(state)
    # Rule 9: the first to ask sits after the player whose turn it was when moving stopped.
    return _next_turn(replace(state, step=MatchStep.ASKING))


def _next_round(state: State) -> State:
    return _begin(replace(state, round=state.round + 1), MatchStep.GUESSING)


def _publish(state: State) -> State:
    """Let the table hear the question that was pending, or the guesses of the open round."""
    heard = [state.pending] if state.pending else []
    heard += [
        Exchange(event.action, event.reply, state.round)
        for _, event in sorted(state.guesses.items())
        if isinstance(event.action, Guess)
    ]
    found = {each.asked.seat for each in heard if each.reply is Ultimate.CONGRATULATIONS}
    return replace(
        state,
        pending=None,
        guesses={},
        exchanges=(*state.exchanges, *heard),
        finders=state.finders | found,
    )


def _hear(state: State) -> State:
    """Answer the pending question, if there is one, and go on from it."""
    if state.pending is None:
        return state
    state = _publish(state)
    if state.step is MatchStep.OPENING:
        return _next_opening_turn(state)
    if state.step is MatchStep.ASKING:
        return _next_round(state)
    if state.solitaire and state.finders:
        return _end(state, Ending.FOUND)
    return _begin(state, MatchStep.MOVING)


def _challenged(state: State, challenge: Challenge, truth: Verdict | None) -> State:
    play, mover = challenge.play or len(state.plays), state.plays[-1].seat
    ok_mat = state.mats[play - 1] if challenge.kind.burden is Side.CHALLENGER else None
    state = replace(state, dispute=Dispute(challenge, mover, state.mats[play], ok_mat, truth=truth))
    state = _joined(_joined(state, mover, Side.MOVER), challenge.seat, Side.CHALLENGER)
    return _go_on(_begin(state, MatchStep.JOINING))


def _joined(state: State, seat: int, side: Side) -> State:
    dispute = state.dispute
    assert dispute
    assert isinstance(dispute.call, Challenge)
    sides = {**dispute.sides, seat: side}
    writers = tuple(sorted(other for other in sides if sides[other] is dispute.call.kind.burden))
    return replace(state, dispute=replace(dispute, sides=sides, writers=writers))


def _handed_in(state: State, action: Solve | Pass, verdict: Verdict | None) -> State:
    assert state.dispute
    dispute = replace(state.dispute, written={**state.dispute.written, action.seat: action})
    if verdict:
        dispute = replace(dispute, verdicts={**dispute.verdicts, action.seat: verdict})
    return _go_on(replace(state, dispute=dispute))


def _left(state: State, seat: int, why: Departure) -> State:
    if seat in (REFEREE, state.turn):
        state = _hear(state)
    if state.finished:
        return state
    state = replace(state, gone={**state.gone, seat: why})
    if state.active and seat == state.turn:
        if state.step is MatchStep.OPENING:
            state = _next_opening_turn(state)
        elif state.step in (MatchStep.MOVING, MatchStep.ASKING):
            state = _next_turn(state)
    return _go_on(state)


def _end(state: State, ending: Ending) -> State:
    """A correct guess that is already handed in counts: its maker is no longer looking."""
    state = _publish(state)
    if state.solitaire and state.finders:
        ending = Ending.FOUND
    return _begin(replace(state, ending=ending), MatchStep.FINISHED)
