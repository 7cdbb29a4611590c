"""The computer player. It is given a seat's view, which has no norm, and keeps no memory."""

from contextlib import suppress
from functools import cached_property
from random import Random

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
)
from plainlang.engine.legality import MAX_QUESTIONS
from plainlang.engine.state import MatchStep, State
from plainlang.logic.form import read_norm
from plainlang.logic.questions import Question
from plainlang.logic.statements import Signed
from plainlang.search import tactics
from plainlang.search.learner import Lead, Learner
from plainlang.search.moves import legal_moves

SECONDS = 1.4
_LEARNING = 0.9
_LAPSES = {Strength.NOVICE: 0.4, Strength.STUDENT: 0.1, Strength.EXPERT: 0.0}
"""How often it wastes a question, plays without thought, or lets a flub or a guess go by."""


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
        self._view, self._seat, self._strength, self._random = view, seat, strength, random
        self._budget = Budget(SECONDS)
        self._lapse = random.random() < _LAPSES[strength]
        self._spent = len(view.exchanges) >= MAX_QUESTIONS

    @cached_property
    def _learner(self) -> Learner:
        view = self._view
        return Learner(
            view.mat.letters, view.exchanges, self._strength, self._budget.part(_LEARNING)
        )

    def considered(self) -> Action | None:
        view, seat, learner = self._view, self._seat, self._learner
        match view.step:
            case MatchStep.MOVING if not view.solitaire:
                return self._moving()
            case MatchStep.JOINING if norm := learner.belief:
                return tactics.join(view, seat, norm, self._budget, sure=bool(learner.sure))
            case MatchStep.SOLVING if norm := learner.belief:
                return tactics.write(view, seat, norm, self._budget)
            case MatchStep.MOVING | MatchStep.ASKING | MatchStep.GUESSING if not self._spent:
                if learner.lead is None and view.may_give_up(seat):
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
        if view.step in (MatchStep.SOLVING, MatchStep.GUESSING):
            return Pass(seat)
        if view.step is MatchStep.MOVING and not view.solitaire:
            if view.may_play(seat):
                return Play(seat, self._random.choice(legal_moves(view.mat)), len(view.plays))
            if view.challenges(seat):
                return Challenge(seat, ChallengeKind.P, seen=len(view.plays))
            return ForceOut(seat, len(view.plays))
        if not self._spent:
            return Ask(seat, self._idle_question())
        # No question is left to ask, so to stay would hold up the table for ever.
        return GiveUp(seat) if view.may_give_up(seat) else Leave(seat)

    def _moving(self) -> Action | None:
        view, seat, learner = self._view, self._seat, self._learner
        if view.may_ask(seat) and not self._spent:
            return self._asking()
        if self._lapse:
            return self.hasty()
        sure = learner.sure
        if sure and (call := tactics.challenge(view, seat, sure, self._budget)):
            return call
        if view.on_turn(seat) and (norm := learner.belief):
            action = tactics.move(view, seat, norm, self._random, self._budget, sure=bool(sure))
            return action or self.hasty()
        return self.hasty()

    def _asking(self) -> Action:
        lead = Lead()
        with suppress(OverBudget):
            if not self._lapse:
                lead = self._learner.lead or lead
        if not lead.question and self._view.may_guess(self._seat):
            return self._guess(lead.guess) or Ask(self._seat, self._idle_question())
        return Ask(self._seat, lead.question or self._idle_question())

    def _guessing(self) -> Action:
        """A guess costs nothing here, so the stronger players ask with one as well."""
        lead = self._learner.lead
        if lead is None or self._lapse or (lead.question and self._strength is Strength.NOVICE):
            return Pass(self._seat)
        bold = lead.question and self._strength is Strength.EXPERT
        text = (self._learner.long_shot() if bold else None) or lead.guess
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
