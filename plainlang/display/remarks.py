"""What a review found about a play or a guess, with each letter's sentence."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from games.engine.computer import Mark, Remark
from games.engine.refusals import OverBudget
from plainlang.engine.actions import Guess
from plainlang.engine.lines import read_move
from plainlang.engine.mat import Move
from plainlang.engine.solutions import possible, within_one
from plainlang.engine.state import State
from plainlang.logic.differences import difference
from plainlang.logic.statements import Sentences, Signed, Statement
from plainlang.search.review import A_FLUB, P_FLUB
from plainlang.templatetags.statements import spelled

_FLUBS = {
    A_FLUB: "An A-flub: it allows a solution within one, when an OK move would have avoided that.",
    P_FLUB: "A P-flub: it leaves no solution possible.",
}


@dataclass
class ShownRemark:
    remark: Remark
    state: State
    """Just after the play or guess."""
    norm: Statement

    @property
    def sentences(self) -> Sentences:
        return self.state.sentences

    @property
    def flub(self) -> str:
        return _FLUBS.get(self.remark.kind, "")

    @cached_property
    def solution(self) -> list[Signed]:
        """The one that the remark's evidence names."""
        if self.remark.mark is Mark.SAFE or self.remark.kind == A_FLUB:
            with suppress(OverBudget):
                mat = self.state.mat
                return sorted(within_one(self.norm, mat) or possible(self.norm, mat) or ())
        return []

    @property
    def better(self) -> Move | None:
        return read_move(self.remark.better) if self.remark.better else None

    @cached_property
    def guess(self) -> Statement | None:
        action = self.state.log[-1].action
        return action.candidate if isinstance(action, Guess) else None

    @cached_property
    def case(self) -> list[tuple[str, bool, str]]:
        """One on which the guess and the norm differ."""
        with suppress(OverBudget):
            if self.guess and (found := difference(self.guess, self.norm)):
                return spelled(found.facts, self.sentences)
        return []
