"""What can be done at a table, and the referee's verdict on a proof.

`seen` is the number of moves that the maker saw. It guards against a stale page, and is no part
of what was done: records leave it out, and so does equality.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from games.engine.table import DEALER, Departure
from validity.engine.mat import Placement, Row, Section
from validity.engine.squares import Square


class ChallengeKind(StrEnum):
    COMPLETE = "complete"
    IMPOSSIBLE = "impossible"
    ADEQUATE = "adequate"
    NO_PROOF = "no-proof"
    SAFE = "safe"


MOVE_CHALLENGES = (ChallengeKind.COMPLETE, ChallengeKind.IMPOSSIBLE)


class ClaimKind(StrEnum):
    INADEQUATE = "inadequate"
    STUCK = "stuck"


class Reply(StrEnum):
    AGREE = "agree"
    SUPPORT = "support"
    ABSTAIN = "abstain"


@dataclass(frozen=True)
class Deal:
    squares: tuple[Square, ...]
    seat: int = DEALER
    premisses: tuple[Row, ...] = ()
    """Rows that begin under Necessary. Their squares are not among the available ones."""


@dataclass(frozen=True)
class Move:
    seat: int
    placement: Placement
    seen: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Challenge:
    seat: int
    kind: ChallengeKind
    move: int | None = None
    """The earlier move that the last mover failed to challenge."""
    safe: Placement | None = None
    """The move that a "safe" challenge says the claimant had."""
    seen: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Claim:
    seat: int
    kind: ClaimKind
    seen: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Answer:
    seat: int
    reply: Reply


@dataclass(frozen=True)
class HandIn:
    """A proof as it was typed. With no text, the player passes."""

    seat: int
    text: str = ""


@dataclass(frozen=True)
class Leave:
    seat: int
    why: Departure = Departure.RESIGN


Action = Deal | Move | Challenge | Claim | Answer | HandIn | Leave


class Added(StrEnum):
    """How many squares a proof may add to the mat. `ANY` asks whether a basis is possible."""

    NONE = "0"
    ONE = "1"
    ANY = "any"


class Fault(StrEnum):
    """Why a proof with no bad line shows no basis."""

    NO_PROOF = "no-proof"
    NO_PAID_RULE = "no-paid-rule"
    PREMISS_RESTATED = "premiss-restated"
    BORROWED_TWICE = "borrowed-twice"
    PADDED = "padded"
    UNUSED_ROW = "unused-row"
    MISSING_SQUARE = "missing-square"
    TOO_MANY_ADDED = "too-many-added"
    TOO_FEW_ADDED = "too-few-added"
    UNFINISHABLE_ROW = "unfinishable-row"
    NO_PAIRING = "no-pairing"


class Purpose(StrEnum):
    PREMISS = "premiss"
    RULE = "rule"
    CONCLUSION = "conclusion"
    UNUSED = "unused"
    """A Possible row that the proof does not use, and the squares that would finish it."""


@dataclass(frozen=True)
class Payment:
    """One line of a pairing. With no section and row, it is all made of available squares."""

    purpose: Purpose
    paid_for: str
    """The formula or the rule's name, for reading. Empty for an unused row."""
    section: Section | None
    row: int | None
    added: str
    """The squares taken from the available set, as `read_squares` reads them."""


@dataclass(frozen=True)
class Verdict:
    sustained: bool
    reason: str
    hollow: bool = False
    error: str = ""
    """The value of the checker's `ErrorKind`, or of a `Fault`."""
    bad_line: int | None = None
    rule: str = ""
    sequent: str = ""
    pairing: tuple[Payment, ...] = ()
    names: str = ""
    """The sideways letter of each arbitrary name, such as `a=x' b=w'`."""


@dataclass(frozen=True)
class Event:
    action: Action
    verdict: Verdict | None = None
