"""What has happened and what to do now, in words for someone who has never played."""

from collections.abc import Iterable, Mapping

from games.engine.table import REFEREE, Departure
from games.engine.wording import in_series
from plainlang.display.answers import in_brief
from plainlang.engine.actions import (
    Ask,
    Challenge,
    ChallengeKind,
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
from plainlang.engine.mat import Move, Section
from plainlang.engine.state import Exchange, MatchStep, State
from plainlang.logic.statements import Sentences, Signed

Names = Mapping[int, str]

CHALLENGES = {
    ChallengeKind.P: "No solution is possible now",
    ChallengeKind.A: "That play left a solution within one, and need not have",
    ChallengeKind.CP: "An earlier play left no solution possible",
    ChallengeKind.CA: "An earlier play left a solution within one, and need not have",
}
FORCE_OUT = "A solution is within one, and nobody made a mistake"
_PLAYED = {
    Section.GOAL: "set goal",
    Section.REQUIRED: "required",
    Section.PERMITTED: "permitted",
    Section.FORBIDDEN: "forbade",
}
_DEPARTURES = {
    Departure.RESIGN: "resigned",
    Departure.TIMEOUT: "ran out of time, and is out of the match",
    Departure.REMOVED: "was removed",
}


def name_of(seat: int, names: Names) -> str:
    return names.get(seat, "The referee")


def listed(seats: Iterable[int], names: Names) -> str:
    return in_series(names.get(seat, "the referee") for seat in sorted(seats))


def word_options(rounds: int, *, staked: bool) -> list[str]:
    """Where a table departs from Allen's own game."""
    opening = [f"{rounds} round{'s' * (rounds > 1)} of opening questions"] if rounds else []
    return [*opening, *(["The norm is staked on a challenge"] if staked else [])]


def _with_text(signed: Signed, sentences: Sentences) -> str:
    denial = "it is not so that " if signed.negated else ""
    return f"{signed} (“{denial}{sentences[signed.letter]}”)"


def word_move(move: Move, sentences: Sentences) -> str:
    letter = _with_text(move.signed, sentences)
    words = f"made {letter} a goal" if move.section is Section.GOAL else ""
    words = words or f"put {letter} under {move.section.title()}"
    if move.bonus:
        return f"forbade {_with_text(Signed(move.bonus), sentences)} as a bonus, and {words}"
    return words


def word_play(play: Play, sentences: Sentences, names: Names) -> str:
    return f"{names[play.seat]} {word_move(play.move, sentences)}."


def word_play_briefly(move: Move) -> str:
    return f"{_PLAYED[move.section]} {move.signed}"


def word_call(call: Challenge | ForceOut, names: Names) -> str:
    if isinstance(call, ForceOut):
        return f"{names[call.seat]} declared force-out: “{FORCE_OUT}.”"
    about = f" play {call.play}" if call.play else ""
    return f"{names[call.seat]} challenged{about} ({call.kind}): “{CHALLENGES[call.kind]}.”"


def _word_exchange(exchange: Exchange, names: Names) -> str:
    asked = exchange.asked
    what = f"asked {asked.question}" if isinstance(asked, Ask) else "guessed at the norm"
    answer = f" Answer: {in_brief(asked, exchange.reply)}" if exchange.reply is not None else ""
    return f"{names[asked.seat]} {what}.{answer}"


def _word_round(state: State, names: Names) -> str:
    """The answers to the guessing round that has just closed."""
    answers = [
        f"{names[each.asked.seat]}: {each.reply}"
        for each in state.exchanges
        if each.round == state.round and isinstance(each.asked, Guess)
    ]
    return f"The guesses are in. {'; '.join(answers)}." if answers else "Nobody guessed."


def narrate(state: State, names: Names) -> str:
    """The last thing that happened, among those that this view shows."""
    if not state.log:
        return ""
    action = state.log[-1].action
    who = name_of(action.seat, names)
    heard = state.pending or next(reversed(state.exchanges), None)
    match action:
        case Play():
            return word_play(action, state.sentences, names)
        case Ruling() | Pass() | Sealed() if action.seat == REFEREE and heard:
            return _word_exchange(heard, names)
        case Ask() | Guess() if heard and (isinstance(action, Ask) or not state.round):
            return _word_exchange(heard, names)
        case Guess() | Pass() | Sealed() if state.round and state.step is not MatchStep.GUESSING:
            return _word_round(state, names)
        case Guess():
            return f"{who} handed in a guess."
        case Solve():
            return f"{who} handed in a solution."
        case Pass():
            return f"{who} passed."
        case Sealed():
            return f"{who} is ready."
        case Challenge() | ForceOut():
            return word_call(action, names)
        case Join(side=side):
            return f"{who} joined the {side}."
        case GiveUp():
            return f"{who} {'gave up' if state.solitaire else 'voted to give up'}."
        case Silent():
            return f"{who} ran out of time to ask, which counts as a vote to give up."
        case Leave(why=why):
            return f"{who} {_DEPARTURES[why]}."
        case Stall():
            return f"{who} called “stall”."
        case Late():
            return f"{who} lost a point for stalling."
        case Remove(target=target):
            return f"{who} removed {names[target]} for stalling."
        case EndMatch():
            return "The host ended the match."
    return ""


def prompt(state: State, seat: int | None, names: Names) -> str:
    """One sentence on what to do now."""
    if state.finished:
        return ""
    if seat in state.waiting:
        return _task(state, seat)
    waited_for = listed(state.waiting, names)
    if state.pending:
        return f"Waiting for an answer from {waited_for}."
    match state.step:
        case MatchStep.OPENING:
            return f"Waiting for an opening question from {waited_for}."
        case MatchStep.MOVING if state.solitaire:
            return f"{waited_for} is looking for the norm."
        case MatchStep.MOVING if state.challenges(seat):
            return f"It is {waited_for}'s turn. If the last play was a mistake, challenge it."
        case MatchStep.MOVING:
            return f"It is {waited_for}'s turn."
        case MatchStep.JOINING:
            return f"Waiting for {waited_for} to take a side."
        case MatchStep.SOLVING:
            return f"Waiting for a solution from {waited_for}."
        case MatchStep.ASKING:
            return f"Waiting for a question from {waited_for}; then all guess again."
    return f"Waiting for a guess from {waited_for}."


def _challenger(state: State) -> int | None:
    call = state.dispute and state.dispute.call
    return call.seat if isinstance(call, Challenge) else None


def _task(state: State, seat: int | None) -> str:
    if state.pending:
        return "Answer this question from the norm; the computer checks you before anyone hears."
    match state.step:
        case MatchStep.OPENING:
            return "Ask one question about the norm, guess it, or pass."
        case MatchStep.JOINING:
            return "Take a side: who is right?"
        case MatchStep.SOLVING if state.dispute and state.dispute.ok_mat:
            return "Write a solution and an OK move, or pass."
        case MatchStep.SOLVING:
            return "Write a solution, or pass."
        case MatchStep.GUESSING if state.staked_challenges and seat == _challenger(state):
            return "Guess the norm, or pass. It scores 25 only if your challenge holds."
        case MatchStep.GUESSING:
            return "Guess the norm for 25 points, or pass."
        case MatchStep.ASKING:
            return "Nobody has found the norm, so ask one question; then all guess again."
    if state.solitaire:
        return "Find the norm, the hidden rule that links these sentences, in the fewest questions."
    if not state.plays:
        return "Choose the first goal: tap a sentence that you think is a result."
    if not state.mat.allows_play:
        return "The last sentence cannot be played, so challenge or declare force-out."
    if state.may_ask(state.turn):
        return "Ask one question or guess if you like, then play a sentence."
    return "Play a sentence so that a solution stays possible, but not within one."
