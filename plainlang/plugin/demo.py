"""PLAIN LANGUAGE in the demo. Its players peek at the norm, and then slip as students do."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from games.play.demo_parts import Understudy
from plainlang.engine.actions import (
    Action,
    Ask,
    Challenge,
    ChallengeKind,
    Guess,
    Join,
    Pass,
    Play,
    Side,
    Solve,
)
from plainlang.engine.mat import Move, Section
from plainlang.engine.matches import Match
from plainlang.engine.solutions import possible
from plainlang.engine.state import MatchStep, State
from plainlang.logic.meaning import meaning_of
from plainlang.logic.questions import Question
from plainlang.logic.statements import Signed
from plainlang.logic.writing import to_words

PLAYS = 3
"""Before somebody challenges."""


class PlainLanguageUnderstudy(Understudy):
    hour_options = {"difficulty": "", "stall_seconds": None, "matches": []}

    def play(
        self, state: Callable[[], State], skills: Mapping[int, float], chance: Random
    ) -> Iterator[Action]:
        while waiting := (now := state()).waiting:
            seat = min(waiting)
            yield _action(now, seat, chance.random() < skills[seat], chance)


def _action(state: State, seat: int, right: bool, chance: Random) -> Action:
    match = state.match
    assert match
    match state.step:
        case MatchStep.MOVING if len(state.plays) >= PLAYS or not state.mat.allows_play:
            return Challenge(seat, ChallengeKind.P)
        case MatchStep.MOVING if not state.may_ask(seat):
            return Play(seat, _move(state, match, chance))
        case MatchStep.JOINING:
            solvable = possible(match.norm, state.mat) is not None
            return Join(seat, Side.MOVER if solvable == right else Side.CHALLENGER)
        case MatchStep.SOLVING:
            if right and (conditions := possible(match.norm, state.mat)):
                return Solve(seat, conditions)
            return Solve(seat, frozenset({Signed(chance.choice(state.mat.unmoved))}))
        case MatchStep.GUESSING:
            guess = match.norm if right else match.other_reading
            return Guess(seat, to_words(guess)) if guess else Pass(seat)
    goal = state.mat.goals[0]
    others = [letter for letter in state.mat.letters if letter != goal.letter]
    asked = sorted(chance.sample(others, min(2, len(others))))
    return Ask(seat, Question(tuple(map(Signed, asked)), (goal,), True, True))


def _move(state: State, match: Match, chance: Random) -> Move:
    if not state.mat.goals:
        goal = chance.choice(sorted(meaning_of(match.norm).results, key=str))
        return Move(Section.GOAL, goal.letter, goal.negated)
    section = chance.choice([Section.PERMITTED, Section.PERMITTED, Section.FORBIDDEN])
    return Move(section, chance.choice(state.mat.unmoved))
