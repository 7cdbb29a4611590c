"""Actions as lines of text."""

import re

from games.engine.records import NUMBER
from games.engine.refusals import Malformed
from games.engine.table import Departure
from validity.engine.actions import (
    Action,
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    ClaimKind,
    Deal,
    HandIn,
    Leave,
    Move,
    Reply,
)
from validity.engine.mat import End, Placement, Section
from validity.engine.sets import MAX_PREMISSES
from validity.engine.squares import read_square, read_squares, visible, write_squares

MAX_LINE = 1_000_000

_ACTION = re.compile(rf"({NUMBER})\s+(\S+)\s*(.*)", re.DOTALL)
_ONTO_ROW = re.compile(rf"({NUMBER})\s+(left|right)\s+(.*)", re.IGNORECASE)
_SECTIONS = {
    "necessary": Section.NECESSARY,
    "possible": Section.POSSIBLE,
    "reject": Section.REJECTED,
}
# A bar parts the lines of a proof, unless it is escaped or begins a turnstile.
_ESCAPE = re.compile(r"\\([\\|])|\\u([0-9a-f]{4})| ?\|(?!-) ?")


def write_action(action: Action) -> str:
    """One line, from which `read_action` gives back an equal action."""
    words: list[object]
    match action:
        case Deal():
            words = ["deal", "; ".join(map(write_squares, (action.squares, *action.premisses)))]
        case Move():
            words = [write_placement(action.placement)]
        case Challenge():
            words = [
                "challenge",
                action.kind,
                action.move,
                action.safe and write_placement(action.safe),
            ]
        case Claim():
            words = ["claim", action.kind]
        case Answer():
            words = [action.reply]
        case HandIn():
            words = ["proof", escape(action.text)] if action.text else ["pass"]
        case Leave():
            words = [action.why]
    return _joined(action.seat, *words)


def write_placement(placement: Placement) -> str:
    verb = "reject" if placement.section is Section.REJECTED else placement.section
    return _joined(verb, placement.row, placement.end, placement.square)


def read_action(line: str) -> Action:
    if len(line) > MAX_LINE:
        raise Malformed(f"An action can have at most {MAX_LINE:,} characters.")
    found = _ACTION.fullmatch(visible(line).strip())
    if not found:
        raise Malformed('An action is a seat and what it did, such as "1 necessary x".')
    seat, verb, rest = int(found[1]), found[2].lower(), found[3]
    if verb in _SECTIONS:
        return Move(seat, read_placement(f"{verb} {rest}"))
    if verb == "deal":
        available, *premisses = rest.split(";", MAX_PREMISSES + 1)
        return Deal(read_squares(available), seat, tuple(map(read_squares, premisses)))
    if verb == "proof":
        return HandIn(seat, unescape(rest))
    if verb == "challenge":
        return _read_challenge(seat, rest)
    if verb == "claim":
        if rest.lower() not in tuple(ClaimKind):
            raise Malformed('A claim is "claim inadequate" or "claim stuck".')
        return Claim(seat, ClaimKind(rest.lower()))
    bare: dict[str, Action] = {"pass": HandIn(seat)}
    bare |= {reply: Answer(seat, reply) for reply in Reply}
    bare |= {why: Leave(seat, why) for why in Departure}
    if verb not in bare:
        verbs = ", ".join([*_SECTIONS, "challenge", "claim", "proof", "deal", *bare])
        raise Malformed(f'"{verb[:30]}" is no action. The actions are {verbs}.')
    if rest:
        raise Malformed(f'Nothing may follow "{verb}".')
    return bare[verb]


def read_placement(text: str) -> Placement:
    """A move without its seat, such as `possible 1 right ->`."""
    verb, rest = _first_word(text)
    if verb not in _SECTIONS:
        raise Malformed('A move begins with "necessary", "possible" or "reject".')
    if onto := _ONTO_ROW.fullmatch(rest):
        return Placement(read_square(onto[3]), _SECTIONS[verb], int(onto[1]), End(onto[2].lower()))
    if len(rest.split()) > 1:
        raise Malformed('Give one square, or a row, an end and a square, such as "1 right x".')
    return Placement(read_square(rest), _SECTIONS[verb])


def _read_challenge(seat: int, text: str) -> Challenge:
    word, rest = _first_word(text)
    word = re.sub("[‐‑–—−]", "-", word)
    if word not in tuple(ChallengeKind):
        raise Malformed(f"A challenge is one of these: {', '.join(ChallengeKind)}.")
    kind = ChallengeKind(word)
    if kind is ChallengeKind.SAFE:
        return Challenge(seat, kind, safe=read_placement(rest))
    if rest and not re.fullmatch(NUMBER, rest):
        raise Malformed(f'Only the number of a move may follow "challenge {kind}".')
    return Challenge(seat, kind, int(rest) if rest else None)


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return word.lower(), rest.strip()


def _joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word not in (None, "")).rstrip()


def escape(text: str) -> str:
    def spell(index: int, char: str) -> str:
        if char in "\\|":
            return "\\" + char
        if char == "\n":
            return " | "
        # A space at either end would go when the line is trimmed.
        if char.isprintable() and (char != " " or 0 < index < len(text) - 1):
            return char
        units = char.encode("utf-16-be", "surrogatepass").hex(" ", 2)
        return "".join(f"\\u{unit}" for unit in units.split())

    return "".join(spell(index, char) for index, char in enumerate(text))


def unescape(text: str) -> str:
    spelt = _ESCAPE.sub(lambda m: m[1] or (chr(int(m[2], 16)) if m[2] else "\n"), text)
    return spelt.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
