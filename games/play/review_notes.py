"""A review's remarks, arranged for the replay."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from games.engine.computer import Mark, Remark
from games.models import Review
from games.play.table_game import History, TableGame

_SIGNS = {
    Mark.SAFE: "✓",
    Mark.RIGHT: "✓",
    Mark.FLUB: "✗",
    Mark.WRONG: "✗",
    Mark.UNKNOWN: "?",
    None: "!",
}


@dataclass(frozen=True)
class Note:
    remark: Remark
    move: int | None
    """Its place among the moves, which is how players count."""
    name: str
    could_challenge: list[str]
    missed_by: list[str]
    shown: object
    """What the game's `remark.html` gets as `shown`."""

    @property
    def sign(self) -> str:
        return _SIGNS[self.remark.mark]

    @property
    def verdict(self) -> str:
        return self.remark.mark or "mistake"


@dataclass(frozen=True)
class Notes:
    all: list[Note]

    @property
    def tally(self) -> dict[str, int]:
        return dict(Counter(str(note.verdict) for note in self.all))


def notes_of(review: Review, game: TableGame[Any, Any, Any], history: History[Any]) -> Notes:
    names = dict(enumerate(history.names, 1))
    notes, moves = [], 0
    for row in review.remarks.all():
        remark = row.read()
        moves += remark.is_move
        notes.append(
            Note(
                remark,
                moves if remark.is_move else None,
                names[remark.seat],
                [names[seat] for seat in remark.could_challenge],
                [names[seat] for seat in remark.missed_by],
                game.show_remark(remark, history),
            )
        )
    return Notes(notes)
