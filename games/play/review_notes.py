"""A review's remarks, arranged for the replay."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from games.engine.computer import Act, Mark, Remark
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

    @property
    def action(self) -> str:
        """Such as `move 3` or `challenge`."""
        if self.move:
            return f"move {self.move}"
        return Act.GUESS if self.remark.act is Act.MOVE else self.remark.act


@dataclass(frozen=True)
class Notes:
    all: list[Note]
    reader: int | None
    """The seat of whoever is reading."""

    @property
    def deciding(self) -> list[Note]:
        return [note for note in self.all if note.remark.decisive]

    @property
    def opening(self) -> Note | None:
        """Where the replay opens."""
        own = [note for note in self.deciding if note.remark.seat == self.reader]
        return next(reversed(own or self.deciding), None)

    @property
    def tally(self) -> dict[str, int]:
        return dict(Counter(str(note.verdict) for note in self.all))


def notes_of(
    review: Review, game: TableGame[Any, Any, Any], history: History[Any], reader: int | None
) -> Notes:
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
    return Notes(notes, reader)
