"""What is true of a level's mat, by the search that reviews games.

These mats are so small that each search ends within a few steps, as a test shows for every move on
them. So they need no process of their own.
"""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.display.worked_proofs import WorkedProof
from validity.engine.actions import Added
from validity.engine.mat import Mat, Placement
from validity.logic.rules import System
from validity.logic.textbook import Textbook
from validity.search.bases import Found, Undecided, search
from validity.search.impossibility import why_impossible
from validity.search.marks import Fact
from validity.search.moves import legal_moves

_SECONDS = 2.0


@lru_cache(maxsize=4096)
def _basis(mat: Mat, added: Added, system: System) -> Found | None:
    found = search(mat, added, system, Budget(_SECONDS))
    if isinstance(found, Undecided):
        raise OverBudget("The referee could not settle this in time. Try again.")
    return found if isinstance(found, Found) else None


@dataclass(frozen=True)
class Position:
    mat: Mat
    system: System
    book: Textbook

    def after(self, move: Placement) -> "Position":
        return Position(self.mat.place(move), self.system, self.book)

    def basis(self, added: Added) -> Found | None:
        return _basis(self.mat, added, self.system)

    @property
    def fact(self) -> Fact:
        if self.basis(Added.NONE):
            return Fact.COMPLETE
        return Fact.SAFE if self.basis(Added.ANY) else Fact.IMPOSSIBLE

    @property
    def safe_move(self) -> Placement | None:
        return next((m for m in legal_moves(self.mat) if self.after(m).fact is Fact.SAFE), None)

    def shown(self, words: str, added: Added) -> str:
        """The words, and under them a proof that shows such a basis."""
        found = self.basis(added)
        assert found
        proof = WorkedProof(self.book.write_at_table(found.lines), self.system, self.book)
        return format_html("<p>{}</p>{}", words, proof.drawn())

    def explained(self, before: "Position | None" = None) -> str:
        if self.fact is Fact.COMPLETE:
            return self.shown("A basis is complete: the rows pay for this proof.", Added.NONE)
        if self.fact is Fact.SAFE:
            words = "No basis is complete, but more squares could still pay for this proof."
            return self.shown(words, Added.ANY)
        if not (self.mat.necessary or self.mat.possible):
            return "These squares are not enough for a rule, its premisses and a conclusion."
        lost = before.basis(Added.ANY) if before else None
        why = why_impossible(self.mat, self.system, lost, Budget(0), self.book)
        return format_html("<p>No basis is possible. {}</p>", why)
