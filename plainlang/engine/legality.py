"""Which actions the rules allow now. Nothing here reads the norm, so no refusal can betray it."""

from games.engine.refusals import Illegal, Malformed, Stale
from games.engine.table import DEALER, REFEREE
from plainlang.engine.actions import (
    Action,
    Ask,
    Challenge,
    EndMatch,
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
    Sealed,
    Silent,
    Solve,
    Stall,
)
from plainlang.engine.state import MatchStep, State
from plainlang.logic.form import require_letters
from plainlang.logic.questions import Ultimate

MAX_QUESTIONS = 500
"""Questions and guesses in a match, so that every record can be read back."""

_STEPS = {
    MatchStep.OPENING: "The players are asking their opening questions.",
    MatchStep.MOVING: "The players are still moving.",
    MatchStep.JOINING: "The players are taking sides on the challenge.",
    MatchStep.SOLVING: "Moving has stopped, and solutions are being written.",
    MatchStep.GUESSING: "Moving has stopped, and the players are guessing the norm.",
    MatchStep.ASKING: "One player must now ask a classification-relational question.",
}


def check_action(state: State, action: Action) -> None:
    if state.finished:
        raise Illegal("The match is over.")
    _check_seat(state, action)
    seat = action.seat
    if isinstance(action, Play | Challenge | ForceOut):
        _check_moving(state, action)
    match action:
        case Play():
            _check_turn(state, seat)
            if objection := state.mat.objection(action.move):
                raise Illegal(objection)
        case Ask() | Guess():
            _check_question(state, action)
        case Challenge():
            _check_challenge(state, action)
        case ForceOut():
            _check_turn(state, seat)
            if not state.plays:
                raise Illegal("There is no goal yet. Open by putting a letter on the GOAL line.")
        case Join():
            _check_owed(state, seat, "You are already on a side.", MatchStep.JOINING)
        case Solve():
            _check_owed(state, seat, "You have no solution to hand in.", MatchStep.SOLVING)
            if not action.conditions:
                raise Malformed("A solution needs at least one condition. If you have none, pass.")
            move = action.ok_move.letters if action.ok_move else ()
            used = sorted(letter for letter, _ in action.conditions)
            require_letters([*used, *move], state.sentences)
        case Pass() | Ruling() if seat == REFEREE:
            _check_ruling(state, action)
        case Pass() if state.step is MatchStep.OPENING:
            _check_turn(state, seat)
        case Pass():
            _check_owed(
                state, seat, "You have nothing to hand in.", MatchStep.SOLVING, MatchStep.GUESSING
            )
        case Silent():
            _check_owed(state, seat, "It is not your turn to ask.", MatchStep.ASKING)
        case GiveUp() if not state.may_give_up(seat):
            raise Illegal("You have already agreed to give up.")
        case Stall() if not state.stallable(seat):
            if state.stall_seconds is None:
                raise Illegal("This table plays without the stalling rule.")
            if state.stalled:
                raise Illegal("A stall period is already running.")
            raise Illegal("The table is not waiting for any other player.")
        case Late() if seat not in state.waiting or state.solitaire:
            raise Illegal("Only a player whom the others are waiting for can be late.")
        case Remove() if action.target not in state.removable(seat):
            raise Illegal("Another player can be removed only after two stall periods in a row.")
        case Sealed():
            raise Illegal("A sealed entry cannot be played.")


def _check_seat(state: State, action: Action) -> None:
    seat = action.seat
    if isinstance(action, EndMatch):
        if seat != DEALER:
            raise Illegal("Only the host can end the match.")
    elif seat in state.gone:
        raise Illegal("That seat has left the match.")
    elif seat == REFEREE and state.refereed:
        if not isinstance(action, Ruling | Pass | Leave):
            raise Illegal("The referee answers questions, and does not play.")
    elif seat not in state.seats:
        raise Illegal(f"This table has no seat {seat}.")
    elif isinstance(action, Ruling):
        raise Illegal("Only the referee answers questions.")


def _check_moving(state: State, action: Play | Challenge | ForceOut) -> None:
    if state.solitaire:
        raise Illegal("Solitaire has no mat. Ask a question, or guess the norm.")
    if state.step is MatchStep.OPENING:
        raise Illegal(
            "The first goal comes after the opening questions. On your turn, ask or pass."
        )
    if state.dispute:
        called = "A force-out" if isinstance(state.dispute.call, ForceOut) else "A challenge"
        raise Illegal(f"{called} has already stopped the moving.")
    if action.seen not in (None, len(state.plays)):
        raise Stale("A play was made before this arrived. Look at the mat again.")


def _check_turn(state: State, seat: int) -> None:
    if seat != state.turn:
        raise Illegal("It is not your turn.")
    if state.pending:
        raise Illegal("Wait for the referee to answer your question.")


def _check_owed(state: State, seat: int, otherwise: str, *steps: MatchStep) -> None:
    if state.step not in steps:
        raise Illegal(f"You cannot do that now. {_STEPS[state.step]}")
    if seat not in state.waiting:
        raise Illegal(otherwise)


def _check_question(state: State, action: Ask | Guess) -> None:
    seat = action.seat
    if state.step in (MatchStep.OPENING, MatchStep.MOVING):
        _check_turn(state, seat)
        if not state.may_ask(seat):
            raise Illegal(_why_no_question(state))
    elif isinstance(action, Guess):
        _check_owed(
            state, seat, "You have already guessed or passed this round.", MatchStep.GUESSING
        )
    else:
        _check_owed(state, seat, "It is not your turn to ask.", MatchStep.ASKING)
    if len(state.exchanges) >= MAX_QUESTIONS:
        raise Illegal(f"A match can have at most {MAX_QUESTIONS} questions and guesses.")
    if isinstance(action, Ask):
        listed = sorted([*action.question.conditions, *action.question.results])
        require_letters((letter for letter, _ in listed), state.sentences)


def _why_no_question(state: State) -> str:
    if state.finders:
        return "The norm has been found, so nobody asks anything more."
    if not state.plays and state.opening_questions:
        return "The opening questions are over. Put a letter on the GOAL line."
    if not state.plays:
        return "The opening has no question. Put a letter on the GOAL line."
    if state.asked:
        return "You have had this turn's question. Play, challenge or declare force-out."
    return "With one letter left there is no question. Challenge, or declare force-out."


def _check_challenge(state: State, challenge: Challenge) -> None:
    if state.last_mover is None:
        raise Illegal("There is no play to challenge yet.")
    if state.last_mover == challenge.seat:
        raise Illegal("You cannot challenge your own play.")
    kind, last = challenge.kind, len(state.plays)
    if not kind.names_a_play:
        if challenge.play is not None:
            raise Malformed(f"Challenge {kind} is to the last play, and names no other.")
    elif last == 1:
        raise Illegal(f"Challenge {kind} names an earlier play, and there has been only one.")
    elif challenge.play is None or not 1 <= challenge.play < last:
        raise Illegal(f"Challenge {kind} must name a play before the last, which is play {last}.")


def _check_ruling(state: State, action: Pass | Ruling) -> None:
    if state.pending is None:
        raise Illegal("No question is waiting for an answer.")
    if isinstance(action, Ruling):
        guessed = isinstance(state.pending.asked, Guess)
        if guessed and not isinstance(action.reply, Ultimate):
            raise Malformed("Answer a guess with CONGRATULATIONS, MORE, LESS or MORE AND LESS.")
        if not guessed and isinstance(action.reply, Ultimate):
            raise Malformed("This question takes three answers, such as Y N -.")
