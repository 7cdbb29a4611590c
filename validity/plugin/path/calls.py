"""Whether to challenge, claim, agree or play on. A call is right if the best proofs uphold it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils.html import format_html

from games.play.choices import Option, Question
from validity.display import wording
from validity.display.remarks import ShownMove
from validity.engine.actions import Added, ChallengeKind, ClaimKind
from validity.engine.lines import read_placement
from validity.plugin.path.entries import Entry, drawn_row
from validity.plugin.path.positions import Position
from validity.plugin.path.questions import HEAD, mat_picture
from validity.search.marks import Fact


@dataclass(frozen=True)
class _Table:
    now: Position
    before: Position | None = None
    """One move earlier."""

    @property
    def let_stand(self) -> bool:
        return self.before is not None and self.before.fact is Fact.COMPLETE

    @property
    def stuck(self) -> bool:
        return bool(self.now.basis(Added.ONE)) and not self.now.safe_move

    def of_mat(self) -> str:
        return self.now.explained(self.before)

    def of_earlier(self) -> str:
        if not (self.before and self.let_stand):
            return "No basis was complete before the last move."
        words = "Before the last move, the rows paid for this proof."
        return self.before.shown(words, Added.NONE)

    def of_play(self) -> str:
        return self.of_earlier() if self.let_stand else self.of_mat()

    def of_moves(self) -> str:
        if move := self.now.safe_move:
            square = drawn_row((move.square,), self.now.book)
            return format_html("There is a safe move: {} {}.", square, wording.where(move))
        if self.stuck:
            words = "Every move is a flub, and one more square would pay for this proof."
            return self.now.shown(words, Added.ONE)
        return self.of_mat()

    def of_one_short(self) -> str:
        if self.now.basis(Added.ONE):
            return self.now.shown("One more square would pay for this proof.", Added.ONE)
        return "No basis is exactly one square short, so nobody can write that proof."


def _challenge(kind: ChallengeKind) -> str:
    return f"Challenge: “{wording.CHALLENGES[kind]}”"


def _claim(kind: ClaimKind) -> str:
    return f"Say: “{wording.CLAIMS[kind]}”"


_K = ChallengeKind
_CALLS: dict[str, tuple[str, Callable[[_Table], object], Callable[[_Table], str]]] = {
    "play": ("Play on", lambda t: t.now.fact is Fact.SAFE and not t.let_stand, _Table.of_play),
    "complete": (_challenge(_K.COMPLETE), lambda t: t.now.basis(Added.NONE), _Table.of_mat),
    "impossible": (_challenge(_K.IMPOSSIBLE), lambda t: not t.now.basis(Added.ANY), _Table.of_mat),
    "earlier": (
        "Challenge: “The move before that completed a basis”",
        lambda t: t.let_stand,
        _Table.of_earlier,
    ),
    "move": ("Make a safe move", lambda t: t.now.safe_move, _Table.of_moves),
    "stuck": (_claim(ClaimKind.STUCK), lambda t: t.stuck, _Table.of_moves),
    "agree-stuck": ("Agree", lambda t: t.stuck, _Table.of_moves),
    "safe": (_challenge(_K.SAFE), lambda t: t.now.safe_move, _Table.of_moves),
    "no-proof": (
        _challenge(_K.NO_PROOF),
        lambda t: not t.now.basis(Added.ONE),
        _Table.of_one_short,
    ),
    "inadequate": (
        _claim(ClaimKind.INADEQUATE),
        lambda t: not t.now.basis(Added.ANY),
        _Table.of_mat,
    ),
    "agree-inadequate": ("Agree", lambda t: not t.now.basis(Added.ANY), _Table.of_mat),
    "adequate": (_challenge(_K.ADEQUATE), lambda t: t.now.basis(Added.ANY), _Table.of_mat),
}
"""Each one's words, whether it is right, and why."""


def which_call(entry: Entry) -> Question:
    table = _Table(Position(entry.mat, entry.table_system, entry.book))
    board, ask = entry.board(), entry.ask("It is your turn. What do you do?")
    if "last" in entry.keys:
        move = read_placement(entry.keys["last"])
        table = replace(table, now=table.now.after(move), before=table.now)
        board = ShownMove(entry.game, entry.mat, move, entry.book).board
        square = drawn_row((move.square,), entry.book)
        ask = format_html("Your opponent put {} {}. What now?", square, wording.where(move))
    calls = (_CALLS[name] for name in entry.keys["calls"])
    options = [Option(words, why(table), bool(right(table))) for words, right, why in calls]
    return Question(ask, options, mat_picture(board), head=HEAD)
