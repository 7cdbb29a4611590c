"""One action as one line of a record."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from games.engine.refusals import Malformed
from games.engine.table import Departure
from plainlang.engine.actions import (
    Action,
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
    Reply,
    Ruling,
    Sealed,
    Side,
    Silent,
    Solve,
    Stall,
)
from plainlang.engine.mat import Move, Section
from plainlang.logic.notation import MAX_CHARACTERS, read_signed
from plainlang.logic.questions import Ultimate, read_answer, read_question
from plainlang.logic.statements import Signed

MAX_LINE = 2 * MAX_CHARACTERS

_NUMBER = "[0-9]{1,4}"
_VERBS = {
    Section.GOAL: "goal",
    Section.FORBIDDEN: "forbid",
    Section.PERMITTED: "permit",
    Section.REQUIRED: "require",
}
_SECTIONS = {verb: section for section, verb in _VERBS.items()}
_MOVE = re.compile(rf"(?:bonus (\S+?),? )?({'|'.join(_SECTIONS)}) (.+)", re.IGNORECASE)
_ACTION = re.compile(rf"({_NUMBER}) ((?:force|give) (?:out|up)|\S+) ?(.*)", re.IGNORECASE)
_CHALLENGE = re.compile(rf"(P|A|CP|CA) ?({_NUMBER})?")
_BARE: dict[str, Callable[[int], Action]] = {
    "force-out": ForceOut,
    "pass": Pass,
    "give-up": GiveUp,
    "stall": Stall,
    "late": Late,
    "silent": Silent,
    "end": EndMatch,
    **{why.value: partial(Leave, why=why) for why in Departure},
}
_WITH_MORE = ("bonus", "ask", "guess", "challenge", "join", "solution", "answer", "remove")


def write_action(action: Action) -> str:
    """One line, from which `read_action` gives back an equal action."""
    match action:
        case Play():
            words = write_move(action.move)
        case Ask():
            words = f"ask {action.question}"
        case Guess():
            words = f"guess {' '.join(action.text.split())}"
        case Challenge():
            words = f"challenge {action.kind} {action.play or ''}"
        case Join():
            words = f"join {action.side}"
        case Solve():
            words = f"solution {write_signed(action.conditions)}"
            words += f"; {write_move(action.ok_move)}" if action.ok_move else ""
        case Ruling():
            words = f"answer {action.reply}"
        case Remove():
            words = f"remove {action.target}"
        case Leave():
            words = action.why
        case Sealed():
            words = "sealed"
        case _:
            words = next(verb for verb, kind in _BARE.items() if kind is type(action))
    return f"{action.seat} {words}".rstrip()


def write_move(move: Move) -> str:
    bonus = f"bonus {move.bonus} " if move.bonus else ""
    return f"{bonus}{_VERBS[move.section]} {move.signed}"


def write_signed(letters: Iterable[Signed]) -> str:
    return "".join(map(str, sorted(letters)))


def read_action(line: str) -> Action:
    if len(line) > MAX_LINE:
        raise Malformed(f"An action can have at most {MAX_LINE:,} characters.")
    found = _ACTION.fullmatch(" ".join(line.split()))
    if not found:
        raise Malformed('An action is a seat and what it did, such as "1 goal f".')
    seat, verb, rest = int(found[1]), re.sub("[ ‐‑–—−]", "-", found[2].lower()), found[3]
    if verb in _BARE:
        if rest:
            raise Malformed(f'Nothing may follow "{verb}".')
        return _BARE[verb](seat)
    if verb in _SECTIONS or verb == "bonus":
        return Play(seat, read_move(f"{verb} {rest}"))
    match verb:
        case "ask":
            return Ask(seat, read_question(rest))
        case "guess":
            return Guess(seat, rest)
        case "challenge":
            if not (named := _CHALLENGE.fullmatch(rest.upper())):
                raise Malformed('A challenge is P or A, or CP or CA with a play, as in "CA 4".')
            return Challenge(seat, ChallengeKind(named[1]), int(named[2]) if named[2] else None)
        case "join":
            if rest.lower() not in tuple(Side):
                raise Malformed('Write "join mover" or "join challenger".')
            return Join(seat, Side(rest.lower()))
        case "solution":
            conditions, _, move = rest.partition(";")
            ok_move = read_move(move) if move.strip() else None
            return Solve(seat, frozenset(read_signed(conditions)), ok_move)
        case "answer":
            return Ruling(read_reply(rest), seat)
        case "remove":
            if not re.fullmatch(_NUMBER, rest):
                raise Malformed('Name the seat to remove, as in "1 remove 2".')
            return Remove(seat, int(rest))
    verbs = ", ".join([*_SECTIONS, *_WITH_MORE, *_BARE])
    raise Malformed(f'"{verb[:30]}" is no action. The actions are {verbs}.')


def read_move(text: str) -> Move:
    """A play without its seat, such as `goal Nc` or `bonus b permit c`."""
    found = _MOVE.fullmatch(" ".join(text.split()))
    if not found or found[2].lower() not in _SECTIONS:
        raise Malformed(
            'A play is goal, forbid, permit or require and a letter, such as "permit c" or '
            '"bonus b permit c".'
        )
    bonus = _one_letter(found[1]) if found[1] else None
    if bonus and bonus.negated:
        raise Malformed("A bonus is a plain letter. Only a goal may be negated.")
    letter, negated = _one_letter(found[3])
    return Move(_SECTIONS[found[2].lower()], letter, negated, bonus.letter if bonus else None)


def read_reply(text: str) -> Reply:
    """An answer to either kind of question, such as `Y N -` or `MORE AND LESS`."""
    words = " ".join(text.upper().split())
    return next((reply for reply in Ultimate if str(reply) == words), None) or read_answer(text)


def _one_letter(text: str) -> Signed:
    letters = read_signed(text)
    if len(letters) != 1:
        raise Malformed("A play places one letter, and a bonus one more.")
    return letters[0]
