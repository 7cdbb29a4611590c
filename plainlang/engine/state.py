"""Where a match stands, and all that a page needs to know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.engine.table import REFEREE, Departure, Phase
from plainlang.engine.actions import (
    Action,
    Ask,
    Challenge,
    ChallengeKind,
    Event,
    ForceOut,
    GiveUp,
    Guess,
    Join,
    Late,
    Leave,
    Pass,
    Play,
    Reply,
    Sealed,
    Side,
    Silent,
    Solve,
    Verdict,
)
from plainlang.engine.mat import Mat
from plainlang.engine.matches import Difficulty, Match
from plainlang.logic.statements import Sentences

REMOVABLE_AFTER = 2
"""Stall periods in a row after which the others may remove a player."""
ABANDONED_AFTER = 10
"""Stall periods in a row after which the clock acts for a player, so that a table ends."""


class MatchStep(StrEnum):
    OPENING = "opening"
    """The rounds of opening questions, before the first goal."""
    MOVING = "moving"
    """Turns of questions and plays. All of solitaire is this step."""
    JOINING = "joining"
    SOLVING = "solving"
    GUESSING = "guessing"
    ASKING = "asking"
    """The one question between guessing rounds."""
    FINISHED = "finished"


class Ending(StrEnum):
    FOUND = "found"
    GIVEN_UP = "given-up"
    BY_HOST = "by-host"
    DESERTED = "deserted"
    """All the players but one have left, or the player of solitaire has."""


@dataclass(frozen=True)
class Exchange:
    """A question of either kind, and its answer."""

    asked: Ask | Guess
    reply: Reply | None
    """None only in a view of `State.pending`."""
    round: int = 0
    """The guessing round that a guess was made in, or that a question followed. 0 in play."""
    ruling: Reply | None = None
    """What the referee's seat said. Only that seat sees it before the end."""
    verdict: Verdict | None = None
    """Whether the ruling was right, and why not."""


@dataclass(frozen=True)
class Dispute:
    """The challenge or force-out that stopped the moving, and what is written to settle it."""

    call: Challenge | ForceOut
    mover: int
    """Who made the last play."""
    mat: Mat
    """The mat on which solutions are judged."""
    ok_mat: Mat | None = None
    """The mat on which an OK move must be made, if one is owed."""
    sides: Mapping[int, Side] = field(default_factory=dict)
    """The mover, the challenger, and those who have joined. Empty for a force-out."""
    writers: tuple[int, ...] = ()
    """Those who have the burden, so far."""
    written: Mapping[int, Solve | Pass | Sealed] = field(default_factory=dict)
    """What has been handed in. A writer who left first has no entry, which counts as a pass."""
    verdicts: Mapping[int, Verdict] = field(default_factory=dict)
    """One for each `Solve`. Empty in every view until the match ends."""
    truth: Verdict | None = None
    """Whether a staked P or CP challenge was true of the mat. Hidden as the verdicts are."""

    @property
    def within_one(self) -> bool:
        """Whether a solution may use only one unmoved letter, and not any number."""
        return isinstance(self.call, ForceOut) or self.call.kind.burden is Side.CHALLENGER

    @property
    def sustained(self) -> frozenset[int]:
        return frozenset(seat for seat, verdict in self.verdicts.items() if verdict.sustained)


@dataclass(frozen=True)
class State:
    title: str
    sentences: Sentences
    difficulty: Difficulty
    match: Match | None
    """The norm, citation, note and other reading. None in a view that hides them."""
    players: int
    mats: tuple[Mat, ...]
    """The empty mat, and then the mat after each play."""
    refereed: bool = False
    """Whether the match began with someone in the referee's seat."""
    stall_seconds: int | None = None
    step: MatchStep = MatchStep.MOVING
    stage: int = 0
    turn: int = 1
    """Who is to move, or to ask an opening question. Once moving has stopped: who asks, or last
    asked, between rounds."""
    asked: bool = False
    """Whether this turn's one question has been used."""
    plays: tuple[Play, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    """Every question and guess that the table has heard answered, in order."""
    pending: Exchange | None = None
    """The question that waits for the referee's seat."""
    dispute: Dispute | None = None
    round: int = 0
    """The number of guessing rounds that have begun."""
    guesses: Mapping[int, Event] = field(default_factory=dict)
    """The guesses and passes of the open round. A view seals others', and has no replies."""
    finders: frozenset[int] = frozenset()
    """Those who were told CONGRATULATIONS."""
    giving_up: frozenset[int] = frozenset()
    gone: Mapping[int, Departure] = field(default_factory=dict)
    """Who has left. The referee's seat can be among them."""
    stalled: frozenset[int] = frozenset()
    """Those on whom a stall period is running. Its length is `stall_seconds`."""
    marked_late: frozenset[int] = frozenset()
    """Those of them who have lost their point for this period, while the clock goes round."""
    late_in_a_row: Mapping[int, int] = field(default_factory=dict)
    lates: Mapping[int, int] = field(default_factory=dict)
    """The points that each seat has lost for stalling."""
    ending: Ending | None = None
    log: tuple[Event, ...] = ()
    """Everything so far. A view seals what it hides, and drops hidden replies and verdicts."""
    opening_questions: int = 0
    """The number of rounds in which each player may ask one question before the first goal."""
    opening_round: int = 1
    """Which of them this is, while they last."""
    staked_challenges: bool = False
    """Whether a wrong challenge costs its maker the norm's points. P or CP is then wrong whenever
    a solution is possible, even if nobody writes one."""

    @property
    def solitaire(self) -> bool:
        return self.players == 1

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.gone)

    @property
    def has_referee(self) -> bool:
        return self.refereed and REFEREE not in self.gone

    @property
    def mat(self) -> Mat:
        return self.mats[-1]

    @property
    def last_mover(self) -> int | None:
        return self.plays[-1].seat if self.plays else None

    @property
    def finished(self) -> bool:
        return self.step is MatchStep.FINISHED

    @property
    def phase(self) -> Phase:
        if self.finished:
            return Phase.FINISHED
        if self.pending or self.step in (MatchStep.JOINING, MatchStep.ASKING):
            return Phase.ANSWERING
        in_turns = self.step in (MatchStep.OPENING, MatchStep.MOVING)
        return Phase.MOVING if in_turns else Phase.WRITING

    @property
    def waiting(self) -> frozenset[int]:
        if self.pending:
            return frozenset({REFEREE})
        active = frozenset(self.active)
        match self.step, self.dispute:
            case MatchStep.OPENING | MatchStep.MOVING | MatchStep.ASKING, _:
                return frozenset({self.turn})
            case MatchStep.JOINING, Dispute(sides=sides):
                return active.difference(sides)
            case MatchStep.SOLVING, Dispute(writers=writers, written=written):
                return active.intersection(writers).difference(written)
            case MatchStep.GUESSING, _:
                return active.difference(self.guesses)
        return frozenset()

    def seat_after(self, seat: int) -> int:
        """The next player round the table who has not left."""
        return next((other for other in self.active if other > seat), self.active[0])

    def on_turn(self, seat: int | None) -> bool:
        return self.step is MatchStep.MOVING and seat == self.turn and not self.pending

    def may_ask(self, seat: int | None) -> bool:
        """Whether a classification-relational question is open to this seat now."""
        if self.step in (MatchStep.OPENING, MatchStep.ASKING):
            return seat == self.turn and not self.pending
        if not self.on_turn(seat):
            return False
        in_play = bool(self.plays) and self.mat.allows_play
        return self.solitaire or (in_play and not self.asked and not self.finders)

    def may_guess(self, seat: int | None) -> bool:
        if self.step is MatchStep.GUESSING:
            return seat in self.waiting
        return self.step is not MatchStep.ASKING and self.may_ask(seat)

    def may_play(self, seat: int | None) -> bool:
        """Before the first play only a goal will do. See also `Mat.allows_bonus`."""
        return self.on_turn(seat) and not self.solitaire and self.mat.allows_play

    def may_force_out(self, seat: int | None) -> bool:
        return self.on_turn(seat) and bool(self.plays)

    def challenges(self, seat: int | None) -> tuple[ChallengeKind, ...]:
        """The challenges open to a seat. CP and CA name a play before the last."""
        if self.step is not MatchStep.MOVING or seat not in self.active:
            return ()
        if self.last_mover in (None, seat):
            return ()
        return tuple(kind for kind in ChallengeKind if len(self.plays) > 1 or not kind.names_a_play)

    def may_give_up(self, seat: int | None) -> bool:
        return not self.finished and seat in self.active and seat not in self.giving_up

    def stallable(self, seat: int | None) -> frozenset[int]:
        """Those whom this seat's call of "stall" would cover. Empty if it may not call."""
        if self.stall_seconds is None or self.stalled or seat not in self.active:
            return frozenset()
        return self.waiting - {seat, REFEREE}

    def removable(self, seat: int | None) -> frozenset[int]:
        """Those whom this seat may remove for stalling."""
        if seat not in self.active:
            return frozenset()
        runs = self.late_in_a_row.items()
        return frozenset(other for other, run in runs if run >= REMOVABLE_AFTER and other != seat)

    def silence(self) -> Action:
        """What the clock does next when time runs out. While `stage` stays the same, there is
        more to do for the same deadline."""
        seat = min(self.stalled - self.marked_late or self.waiting)
        if self.stalled and self.late_in_a_row.get(seat, 0) < ABANDONED_AFTER:
            return Late(seat)
        if self.pending or self.step in (MatchStep.OPENING, MatchStep.SOLVING, MatchStep.GUESSING):
            return Pass(seat)
        if self.step is MatchStep.JOINING:
            return Join(seat, Side.MOVER)
        if self.step is MatchStep.ASKING:
            return Silent(seat)
        return GiveUp(seat) if self.solitaire else Leave(seat, Departure.TIMEOUT)


Step = MatchStep  # Its name in 0.1.0.
