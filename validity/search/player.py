"""The computer as a player of VALIDITY, at three strengths."""

from random import Random

from games.engine.computer import Strength
from games.engine.table import Phase
from validity.engine.actions import (
    Action,
    Added,
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    ClaimKind,
    HandIn,
    Move,
    Reply,
)
from validity.engine.mat import Placement
from validity.engine.spelling import spell
from validity.engine.state import State
from validity.search.habits import HABITS
from validity.search.insight import GLANCE, LOOK, Insight
from validity.search.moves import legal_moves
from validity.search.tactics import EASY, first_safe, hopeful_moves, natural_moves, sharpest_first

_CLOSING = 2
"""With so few squares left beside the conclusion's, someone is about to have no safe move."""


def choose(view: State, seat: int, strength: Strength, seed: int, /) -> Action | None:
    """The seat's next action. It is None only if the table is not waiting for this seat."""
    return _Player(view, seat, Strength(strength), Random(f"{seed} {seat} {view.stage}")).action()


def spar(view: State, seat: int, strength: Strength, seed: int, /) -> Action | None:
    """As `choose`, but it flubs rather than draw, so that a learner who makes no flub can win."""
    return _Partner(view, seat, Strength(strength), Random(f"{seed} {seat} {view.stage}")).action()


class _Player:
    def __init__(self, view: State, seat: int, strength: Strength, chance: Random) -> None:
        self.view = view
        self.seat = seat
        self.strength = strength
        self.chance = chance
        self.insight = Insight(view, seat, HABITS[strength])
        self.hasty = chance.random() < HABITS[strength].hasty
        self.seen = len(view.moves)

    def action(self) -> Action | None:
        view = self.view
        may_challenge = ChallengeKind.COMPLETE in view.challenges(self.seat)
        if may_challenge and (challenge := self._flub()):
            return challenge
        if self.seat not in view.waiting:
            return None
        if view.phase is Phase.MOVING:
            return self._turn()
        if view.phase is Phase.ANSWERING:
            return self._answer()
        duty = view.dispute and view.dispute.duty(self.seat)
        assert duty
        return HandIn(self.seat, self.insight.proof_for(duty))

    def _challenge(
        self, kind: ChallengeKind, move: int | None = None, safe: Placement | None = None
    ) -> Challenge:
        return Challenge(self.seat, kind, move, safe, seen=self.seen)

    def _flub(self) -> Challenge | None:
        """A challenge that is sure to win."""
        insight, mat = self.insight, self.view.mat
        if insight.has(mat, Added.NONE):
            return self._challenge(ChallengeKind.COMPLETE)
        if not insight.in_hand and insight.lacks(mat, Added.ANY):
            return self._challenge(ChallengeKind.IMPOSSIBLE)
        if self.strength is Strength.NOVICE:
            return None
        # An impossible mat stays so, but a complete one can be spoilt by the next move.
        budget = insight.budget.part(LOOK)
        for number in range(self.seen - 1, 0, -1):
            if budget.left and insight.has(self.view.mat_after(number), Added.NONE, GLANCE):
                return self._challenge(ChallengeKind.COMPLETE, number)
        return None

    def _turn(self) -> Action:
        insight, mat = self.insight, self.view.mat
        if not insight.in_hand:
            insight.study()
        if not insight.in_hand:
            if not self.seen:
                return Claim(self.seat, ClaimKind.INADEQUATE, seen=self.seen)
            # It could defend no move of its own, so the mover may as well defend theirs.
            return self._challenge(ChallengeKind.IMPOSSIBLE)
        move = self._any_move() if self.hasty else self._considered_move()
        if move:
            return Move(self.seat, move, seen=self.seen)
        if insight.has(mat, Added.ONE):
            return Claim(self.seat, ClaimKind.STUCK, seen=self.seen)
        if mat.available:
            move = self._any_move() or next(legal_moves(mat))
            return Move(self.seat, move, seen=self.seen)
        # With no square left, there is none for a conclusion.
        return self._challenge(ChallengeKind.IMPOSSIBLE)

    def _any_move(self) -> Placement | None:
        return next(natural_moves(self.insight, self.view.mat, EASY, self.chance), None)

    def _considered_move(self) -> Placement | None:
        if self.strength is Strength.EXPERT:
            return first_safe(self.insight, sharpest_first(self.insight, self.chance))[0]
        return first_safe(self.insight, hopeful_moves(self.insight, EASY, self.chance))[0]

    def _answer(self) -> Action:
        insight, view = self.insight, self.view
        assert view.claim
        if view.claim.kind is ClaimKind.INADEQUATE:
            if insight.in_hand:
                return self._challenge(ChallengeKind.ADEQUATE)
            return Answer(self.seat, Reply.AGREE)
        can_write = insight.has(view.mat, Added.ONE)
        if view.dispute:
            return Answer(self.seat, Reply.SUPPORT if can_write else Reply.ABSTAIN)
        if not insight.lacks(view.mat, Added.ONE):
            move, proved = first_safe(insight, hopeful_moves(insight, EASY, self.chance))
            if move and (proved or not can_write):
                return self._challenge(ChallengeKind.SAFE, safe=move)
        # To agree without a proof is to lose for certain.
        if can_write:
            return Answer(self.seat, Reply.AGREE)
        return self._challenge(ChallengeKind.NO_PROOF)


class _Partner(_Player):
    def _considered_move(self) -> Placement | None:
        insight, mat = self.insight, self.view.mat
        assert insight.in_hand
        left = len(mat.available) - len(spell(insight.in_hand.lines[-1].formula))
        if left <= _CLOSING:
            return self._own_flub() or super()._considered_move()
        return super()._considered_move() or self._own_flub()

    def _own_flub(self) -> Placement | None:
        """For choice one that completes a basis, which is the easier to see."""
        insight, mat = self.insight, self.view.mat
        moves = list(natural_moves(insight, mat, EASY, self.chance))
        completing = (move for move in moves if insight.serves(mat.place(move), Added.NONE))
        ruining = (move for move in moves if insight.lacks(mat.place(move), Added.ANY, GLANCE))
        return next(completing, None) or next(ruining, None)
