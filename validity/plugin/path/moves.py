"""One move on a real mat, which must complete a basis, make one impossible, or be safe."""

from dataclasses import dataclass

from django.http import HttpRequest, QueryDict

from games.engine.refusals import Malformed
from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind
from validity.display import hints
from validity.display.board import Board
from validity.display.remarks import ShownMove
from validity.engine.actions import Move
from validity.engine.lines import read_placement, write_placement
from validity.engine.mat import Placement
from validity.forms import read_board_form
from validity.plugin.path.entries import Entry
from validity.plugin.path.positions import Position
from validity.search.marks import Fact

_ASKED = {
    Fact.COMPLETE: "Place one square, so that the rows pay for a proof.",
    Fact.IMPOSSIBLE: "Place one square, so that no basis can ever be made.",
    Fact.SAFE: "Place one square. Complete no basis, but leave one possible.",
}
_MISTAKES = {
    Fact.COMPLETE: "The move completes a basis",
    Fact.IMPOSSIBLE: "The move makes a basis impossible",
    Fact.SAFE: "The move leaves a basis unfinished",
}


@dataclass(frozen=True)
class Turn:
    ask: str
    board: Board


@dataclass(frozen=True)
class Made:
    why: str
    board: Board | None
    """After a right move. A wrong one leaves the mat as it was, for another try."""


class Moving(TaskKind):
    folder = "validity/path/move"

    def task(self, content: Entry, number: int, last_answer: str, desk: Desk | None = None) -> Turn:
        return Turn(content.ask(_ASKED[content.keys["move"]]), content.board(picking=True))

    def judge(self, content: Entry, data: QueryDict, checks_steps: bool = True) -> Judgement:
        move = read_board_form(1, data)
        if not isinstance(move, Move):
            raise Malformed("Pick a square, and then a place for it.")
        return self._judge(content, move.placement)

    def solution(self, content: Entry) -> Judgement:
        return self._judge(content, read_placement(content.keys["answer"]))

    def _judge(self, entry: Entry, move: Placement) -> Judgement:
        before = Position(entry.mat, entry.table_system, entry.book)
        after = before.after(move)
        right = after.fact == entry.keys["move"]
        mistake = "" if right else _MISTAKES[after.fact]
        board = ShownMove(entry.game, entry.mat, move, entry.book).board if right else None
        made = Made(after.explained(before), board)
        return Judgement(right, write_placement(move), made, mistake)

    def hints(self, request: HttpRequest, content: Entry) -> list[str]:
        return hints.toward_move(read_placement(content.keys["answer"]), content.book)
