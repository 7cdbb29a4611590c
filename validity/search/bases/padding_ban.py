"""Keeps padded proofs out of a search, and knows whether that can have cost it an unpadded one.

The search keeps one proof in place of others that pay no more. Under the ban that is unsafe, since
a later line may repeat a line of the one that was kept, and no line of the others.
"""

from validity.search.bases.inferences import Proof


class PaddingBan:
    def __init__(self, in_force: bool) -> None:
        self.in_force = in_force
        self._refused = self._displaced = False

    def admits(self, proof: Proof) -> bool:
        refused = self.in_force and proof.is_padded
        self._refused |= refused
        return not refused

    def note_choice(self, kept: Proof, dropped: Proof) -> None:
        if self.in_force and not self._displaced:
            self._displaced = (kept.uses, kept.history) != (dropped.uses, dropped.history)

    def lost_nothing(self, literal: bool) -> bool:
        """`literal` says that lines which are alike here are alike however a proof is written."""
        return not self._refused or (literal and not self._displaced)
