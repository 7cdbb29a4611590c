"""The computer player. It is given a seat's view, which has no norm, and keeps no memory."""

from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from games.engine.budget import Budget
from games.engine.computer import Strength
from games.engine.refusals import Malformed, OverBudget
from plainlang.engine.actions import (
    Action,
    Ask,
    Challenge,
    ChallengeKind,
    ForceOut,
    GiveUp,
    Guess,
    Join,
    Leave,
    Pass,
    Play,
    Side,
    Solve,
)
from plainlang.engine.legality import MAX_QUESTIONS
from plainlang.engine.state import MatchStep, State
from plainlang.logic.form import read_norm
from plainlang.logic.questions import Question
from plainlang.logic.statements import Signed
from plainlang.search import tactics
from plainlang.search.certainties import heard_solution, plainly_impossible
from plainlang.search.evidence import Evidence, gather
from plainlang.search.learner import Lead, Learner
from plainlang.search.moves import legal_moves
from plainlang.search.terms import bits_of

SECONDS = 1.4
_LEARNING = 0.9


class Habits(NamedTuple):
    """Each is a chance, drawn afresh whenever the player is asked to act."""

    insight: float
    """That it follows its hunches about the norm, and does not plod a letter at a time."""
    lapse: float
    """That it wastes a question, or thinks of no guess."""
    miss: float
    """That it works out no solution. It then sees no flub that is not plain, plays what looks
    natural, and can write only a solution that the table has heard."""


HABITS = {
    Strength.NOVICE: Habits(insight=0.15, lapse=0.3, miss=0.35),
    Strength.STUDENT: Habits(insight=0.55, lapse=0.08, miss=0.1),
    Strength.EXPERT: Habits(insight=1, lapse=0, miss=0),
}


def choose(view: State, seat: int, strength: Strength, seed: int, /) -> Action | None:
    if view.finished or seat not in view.active:
        return None
    others = set(view.active) - {seat}
    if others and others <= view.giving_up and view.may_give_up(seat):
        return GiveUp(seat)
    if seat not in view.waiting and not view.challenges(seat):
        return None
    turn = _Turn(view, seat, strength, Random(seed))
    try:
        return turn.considered()
    except OverBudget:
        return turn.hasty()


class _Turn:
    def __init__(self, view: State, seat: int, strength: Strength, random: Random) -> None:
        self._view, self._seat, self._random = view, seat, random
        self._budget = Budget(SECONDS)
        self._shrewd, self._lapse, self._miss = (
            random.random() < odds for odds in HABITS[strength]
        )
        self._spent = len(view.exchanges) >= MAX_QUESTIONS

    @cached_property
    def _evidence(self) -> Evidence:
        return gather(self._view.exchanges, self._budget)

    @cached_property
    def _learner(self) -> Learner:
        budget = self._budget.part(_LEARNING)
        return Learner(self._view.mat.letters, self._evidence, budget, shrewd=self._shrewd)

    def considered(self) -> Action | None:
        view, seat = self._view, self._seat
        match view.step:
            case MatchStep.OPENING if not self._spent:
                return self._asking()
            case MatchStep.MOVING if not view.solitaire:
                return self._moving()
            case MatchStep.JOINING:
                return tactics.join(view, seat, self._solution(), sure=bool(self._learner.sure))
            case MatchStep.SOLVING:
                return self._solution() or Pass(seat)
            case MatchStep.MOVING | MatchStep.ASKING | MatchStep.GUESSING if not self._spent:
                if self._learner.lead is None and view.may_give_up(seat):
                    return GiveUp(seat)
                return self._guessing() if view.step is MatchStep.GUESSING else self._asking()
        return self.hasty()

    def hasty(self) -> Action | None:
        """Something legal, with no thought."""
        view, seat = self._view, self._seat
        if seat not in view.waiting:
            return None
        if view.step is MatchStep.JOINING:
            return Join(seat, Side.MOVER)
        if view.step in (MatchStep.OPENING, MatchStep.SOLVING, MatchStep.GUESSING):
            return Pass(seat)
        if view.step is MatchStep.MOVING and not view.solitaire:
            if view.may_play(seat):
                return Play(seat, self._random.choice(legal_moves(view.mat)), len(view.plays))
            if view.challenges(seat) and not (view.staked_challenges and seat in view.finders):
                return Challenge(seat, ChallengeKind.P, seen=len(view.plays))
            return ForceOut(seat, len(view.plays))
        if not self._spent:
            return Ask(seat, self._idle_question())
        # No question is left to ask, so to stay would hold up the table for ever.
        return GiveUp(seat) if view.may_give_up(seat) else Leave(seat)

    def _moving(self) -> Action | None:
        view, seat, evidence = self._view, self._seat, self._evidence
        if view.challenges(seat) and plainly_impossible(evidence, view.mat):
            if evidence.norm:
                return tactics.challenge(view, seat, evidence.norm, self._budget)
            return Challenge(seat, ChallengeKind.P, seen=len(view.plays))
        if view.may_ask(seat) and not self._spent:
            return self._asking()
        if not self._miss and (action := self._worked_out()):
            return action
        if view.may_play(seat):
            move = tactics.natural_move(view, evidence, self._random)
            return Play(seat, move, len(view.plays))
        return self.hasty()

    def _worked_out(self) -> Action | None:
        view, seat, sure = self._view, self._seat, self._learner.sure
        if sure and (call := tactics.challenge(view, seat, sure, self._budget)):
            return call
        if view.on_turn(seat) and (norm := self._learner.belief):
            return tactics.move(
                view, seat, norm, self._evidence, self._random, self._budget, sure=bool(sure)
            )
        return None

    def _solution(self) -> Solve | None:
        assert self._view.dispute
        norm = None if self._miss else self._learner.belief
        return tactics.solution(self._view.dispute, self._seat, norm, self._evidence, self._budget)

    def _asking(self) -> Action:
        lead = Lead()
        with suppress(OverBudget):
            if not self._lapse:
                lead = self._learner.lead or lead
            if not lead.final and self._is_exposed():
                question = self._learner.foothold(bits_of(self._view.mat.goals))
                lead = Lead(question) if question else lead
        if not lead.question and self._view.may_guess(self._seat):
            return self._guess(lead.guess) or Ask(self._seat, self._idle_question())
        return Ask(self._seat, lead.question or self._idle_question())

    def _is_exposed(self) -> bool:
        """Whether one of the first plays is to come, with no solution heard to defend it."""
        view = self._view
        if view.solitaire or view.dispute or len(view.plays) >= tactics.EXPOSED_PLAYS:
            return False
        return heard_solution(self._evidence, view.mat, within_one=False) is None

    def _guessing(self) -> Action:
        """A guess costs nothing here, so it tries what it believes, or else asks with a guess."""
        lead = self._learner.lead
        if lead is None or self._lapse:
            return Pass(self._seat)
        text = (self._learner.long_shot() if lead.question else None) or lead.guess
        return self._guess(text) or Pass(self._seat)

    def _guess(self, text: str | None) -> Guess | None:
        if text is None:
            return None
        try:
            read_norm(text, self._view.sentences)
        except Malformed:
            return None  # It is longer or deeper than a statement may be.
        return Guess(self._seat, text)

    def _idle_question(self) -> Question:
        letters = self._view.mat.letters
        size = self._random.randint(2, min(4, len(letters)))
        *conditions, result = map(Signed, sorted(self._random.sample(letters, size)))
        return Question(tuple(conditions), (result,), True, True)
