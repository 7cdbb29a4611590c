"""What a search found about one move, on the mat's own squares."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.computer import Mark, Remark
from games.engine.table import Phase
from validity.display import wording
from validity.display.board import Board
from validity.engine.actions import Challenge, ChallengeKind, Claim, Move
from validity.engine.lines import read_action
from validity.engine.mat import Mat, Placement
from validity.engine.state import State
from validity.logic.proofs import Columns, split_proof


def lone_board(game: int, mat: Mat, *, picking: bool = False) -> Board:
    """A mat with no game around it. With `picking`, a move can be tapped on it."""
    return Board(State(game, 2, phase=Phase.MOVING, mats=(mat,)), 1 if picking else None, {})


@dataclass(frozen=True)
class ShownMove:
    """What `validity/shown_move.html` is drawn from."""

    game: int
    before: Mat
    placement: Placement

    @property
    def where(self) -> str:
        return wording.where(self.placement)

    @property
    def board(self) -> Board:
        mats = (self.before, self.before.place(self.placement))
        return Board(State(self.game, 2, mats=mats, moves=(Move(1, self.placement),)), None, {})


@dataclass(frozen=True)
class Finding:
    """What `validity/finding.html` is drawn from."""

    mark: Mark | None
    kind: str
    evidence: str
    """A proof, unless no basis is possible: then it is the reason."""

    @property
    def impossible(self) -> bool:
        return self.kind == ChallengeKind.IMPOSSIBLE

    @property
    def lines(self) -> list[Columns]:
        return [] if self.impossible else split_proof(self.evidence)


@dataclass
class ShownRemark:
    remark: Remark
    state: State
    """Just after the move."""

    @property
    def finding(self) -> Finding:
        return Finding(self.remark.mark, self.remark.kind, self.remark.evidence)

    @property
    def challenge(self) -> str:
        flub = self.remark.mark is Mark.FLUB
        return wording.CHALLENGES[ChallengeKind(self.remark.kind)] if flub else ""

    @cached_property
    def better(self) -> ShownMove | str:
        """A safe move or, where there was none, what to do in place of moving."""
        if not self.remark.better:
            return "The search found no safe move."
        match read_action(f"{self.remark.seat} {self.remark.better}"):
            case Move(placement=placement):
                return ShownMove(self.state.game, self.state.mats[-2], placement)
            case Challenge(kind=kind):
                words = wording.CHALLENGES[kind]
                return f"The move before was a flub, so it was time to challenge: “{words}.”"
            case Claim(kind=claim):
                return f"No move was safe, so it was time to claim: “{wording.CLAIMS[claim]}.”"
            case other:
                raise ValueError(f"A review does not advise {other}.")
