"""A state, as one seat may see it, arranged for the templates."""

from dataclasses import dataclass
from functools import cache, cached_property

from games.engine.table import Phase
from games.play.headlines import Reader
from validity.display import wording
from validity.display.result import Result
from validity.display.rows import RowKind, RowLabel, row_label
from validity.engine.actions import ChallengeKind, Deal, HandIn, Move
from validity.engine.mat import End, Mat, Placement, Row, Section
from validity.engine.squares import Square
from validity.engine.state import State
from validity.logic.textbook import Textbook
from validity.models import games_in

FIRST_GAME_WITH_NAMES = 5
ROOMY_LINES = 4
SHORT_ROW = 4
"""A longer row pushes its label onto the next line."""


@dataclass(frozen=True)
class Choice:
    action: str
    words: str
    stakes: str


@cache
def _ways(square: Square, turning: bool) -> Row:
    return tuple(way for way in square.ways if turning or not way.sideways)


@dataclass
class Board:
    state: State
    seat: int | None
    names: wording.Names
    labelled: frozenset[RowKind] = frozenset(RowKind)
    """The kinds of row that say what they are."""

    @property
    def book(self) -> Textbook:
        return self.state.book

    @property
    def game_name(self) -> str:
        return games_in(self.book)[self.state.game]

    @cached_property
    def finished(self) -> bool:
        return self.state.phase is Phase.FINISHED

    @property
    def mine(self) -> bool:
        return self.seat in self.state.waiting

    @property
    def seen(self) -> int:
        return len(self.state.moves)

    @property
    def prompt(self) -> str:
        return wording.prompt(self.state, self.seat, self.names)

    @property
    def news(self) -> str:
        dispute = self.state.dispute
        if dispute and dispute.challenge:
            return wording.word_challenge(dispute.challenge, self.names)
        if dispute:
            return f"All agreed that {self.names[dispute.defender]} cannot move."
        if claim := self.state.claim:
            return wording.word_claim(claim, self.names)
        return wording.narrate(self.state, self.names)

    @property
    def news_is_drawn(self) -> bool:
        """Whether the surface shows the news already, so that only a screen reader needs it."""
        quiet = not (self.state.dispute or self.state.claim)
        return quiet and all(isinstance(each, Deal | Move) for each in self.state.log[-1:])

    @property
    def last_move(self) -> Move | None:
        return self.state.moves[-1] if self.state.moves else None

    @cached_property
    def moves(self) -> list[str]:
        return [wording.word_move(move, self.names) for move in self.state.moves]

    @property
    def set_premisses(self) -> str:
        return wording.word_premisses(self.state.mat_after(0).necessary, self.book)

    # The mat

    @cached_property
    def mat(self) -> Mat:
        """In a dispute, the mat on which the proofs are judged."""
        dispute = self.state.dispute
        return dispute.duties[0].mat if dispute and dispute.duties else self.state.mat

    @property
    def mat_note(self) -> str:
        challenge = self.state.dispute.challenge if self.state.dispute else None
        if challenge and challenge.safe:
            return "This is the mat with the move that the challenge names."
        if challenge and challenge.move:
            return f"This is the mat as it was after move {challenge.move}."
        return ""

    @cached_property
    def latest(self) -> Placement | None:
        """The move that made the mat on show."""
        challenge = self.state.dispute.challenge if self.state.dispute else None
        if challenge and challenge.safe:
            return challenge.safe
        number = (challenge and challenge.move) or self.seen
        return self.state.moves[number - 1].placement if number else None

    @property
    def sections(self) -> list[tuple[Section, tuple[tuple[Row, int | None], ...]]]:
        """Each section's rows, with the position in the row of the square last placed."""

        def marked(section: Section, number: int, row: Row) -> tuple[Row, int | None]:
            move = self.latest
            if not move or move.section is not section:
                return row, None
            if number != (move.row or len(self.mat.rows(section))):
                return row, None
            return row, 0 if move.end is End.LEFT else len(row) - 1

        return [
            (
                section,
                tuple(marked(section, *each) for each in enumerate(self.mat.rows(section), 1)),
            )
            for section in (Section.NECESSARY, Section.POSSIBLE)
        ]

    @property
    def is_roomy(self) -> bool:
        """Whether a tall phone has room to give each row a line of its own."""
        rows = self.mat.necessary + self.mat.possible
        return sum(1 + (len(row) > SHORT_ROW) for row in rows) <= ROOMY_LINES

    def label(self, row: Row) -> RowLabel | None:
        label = row_label(row, self.state.game, self.book)
        return label if label.kind in self.labelled else None

    @property
    def latest_rejected(self) -> int | None:
        rejected = self.latest and self.latest.section is Section.REJECTED
        return len(self.mat.rejected) - 1 if rejected else None

    # What this seat may do

    @cached_property
    def picking(self) -> str:
        """The action for which a square and a place can be picked, if any."""
        if self.state.claims(self.seat) and self.mat.available:
            return "move"
        return "challenge safe" if ChallengeKind.SAFE in self.state.challenges(self.seat) else ""

    @property
    def ways(self) -> list[tuple[Square, Row]]:
        """The available squares that can lie in more than one way."""
        turning = self.state.game >= FIRST_GAME_WITH_NAMES
        ways = {square: _ways(square, turning) for square in self.mat.available}
        return [(square, choices) for square, choices in ways.items() if len(choices) > 1]

    @cached_property
    def challenges(self) -> dict[str, Choice]:
        return {
            kind.name: Choice(
                f"challenge {kind}",
                wording.CHALLENGES[kind],
                wording.stakes(self.state, kind, self.names),
            )
            for kind in self.state.challenges(self.seat)
        }

    @cached_property
    def claims(self) -> list[Choice]:
        return [
            Choice(f"claim {kind}", wording.CLAIMS[kind], wording.if_agreed(kind))
            for kind in reversed(self.state.claims(self.seat))
        ]

    @cached_property
    def replies(self) -> list[Choice]:
        return [
            Choice(reply, *wording.offer(self.state, reply))
            for reply in self.state.replies(self.seat)
        ]

    @cached_property
    def writing(self) -> bool:
        return self.state.phase is Phase.WRITING and self.mine

    @cached_property
    def handed_in(self) -> str:
        """This seat's own proof, while it waits for the others'."""
        mine = (a for a in self.state.log if isinstance(a, HandIn) and a.seat == self.seat)
        return next((action.text for action in mine if action.text.strip()), "")

    # The result

    @cached_property
    def result(self) -> Result:
        return Result(self.state, Reader(self.seat, self.names))
