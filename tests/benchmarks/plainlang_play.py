"""The PLAIN LANGUAGE computer player: finding norms alone, and winning matches.

python -m tests.benchmarks.plainlang_play [GAMES [NORMS]]
"""

import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from time import thread_time

import plainlang
from games.engine.computer import Strength
from plainlang.engine import play
from plainlang.engine.actions import Ask, Challenge, ChallengeKind, Guess, Pass, Play
from plainlang.engine.matchfile import read_match
from plainlang.engine.state import MatchStep
from plainlang.logic.questions import Question
from plainlang.logic.statements import Signed
from plainlang.logic.writing import to_notation
from plainlang.search.moves import legal_moves
from plainlang.search.norms import make_norm
from plainlang.search.player import choose
from tests.benchmarks.duels import at_strength, series
from tests.plainlang.engine.tables import match_of

SIZES = range(3, 11)


@cache
def made_up(seed):
    """Each size comes twice running, so that it is played from both seats."""
    return match_of(to_notation(make_norm(SIZES[seed // 2 % len(SIZES)], Random(seed))))


@cache
def library():
    files = sorted((Path(plainlang.__file__).parent / "library").glob("*.txt"))
    return [read_match(file.read_text(encoding="utf-8")) for file in files]


def solitaire(match, strength):
    """The finished state, and the processor time of the slowest answer."""
    state, slowest = play.start(match, 1), 0.0
    while not state.finished:
        began = thread_time()
        action = choose(play.view_for(state, 1), 1, strength, len(state.log))
        slowest = max(slowest, thread_time() - began)
        state = play.evolve(state, play.decide(state, action))
    return state, slowest


def at_random(view, seat, seed):
    """Moves, asks and guesses at random. It joins and writes solutions as the expert does."""
    random, letters = Random(seed), view.mat.letters
    if seat not in view.waiting:
        return None
    if view.step in (MatchStep.JOINING, MatchStep.SOLVING) or view.giving_up:
        return choose(view, seat, Strength.EXPERT, seed)
    if view.step is MatchStep.GUESSING:
        first, second = random.sample(letters, 2)
        return Guess(seat, f"{first} > {second}") if random.random() < 0.5 else Pass(seat)
    if view.may_ask(seat):
        *conditions, result = map(Signed, random.sample(letters, random.randint(2, len(letters))))
        return Ask(seat, Question(tuple(conditions), (result,), True, True))
    if view.may_play(seat):
        return Play(seat, random.choice(legal_moves(view.mat)))
    return Challenge(seat, random.choice((ChallengeKind.P, ChallengeKind.A)))


def eavesdropper(view, seat, seed):
    """As `at_random`, but it guesses as the expert does, from the expert's own questions."""
    if view.step is MatchStep.GUESSING:
        return choose(view, seat, Strength.EXPERT, seed)
    return at_random(view, seat, seed)


def report_finding(name, matches, strength):
    states, times = zip(*(solitaire(match, strength) for match in matches), strict=True)
    asked = [len(state.exchanges) for state in states if state.finders]
    print(
        f"{name}, {strength}: found {len(asked)} of {len(states)}; questions and guesses: "
        f"median {median(asked):g}, most {max(asked)}; slowest answer {max(times):.2f} s"
    )


def main(games=200, norms=200):
    made = [made_up(seed) for seed in range(norms)]
    report_finding("Made-up norms of 3 to 10 sentences", made, Strength.EXPERT)
    for weaker in Strength.STUDENT, Strength.NOVICE:
        report_finding("Baseline, the same norms", made, weaker)
    small = [match for match in library() if len(match.sentences) in SIZES]
    report_finding("The library, up to 10 sentences", small, Strength.EXPERT)
    large = [match for match in library() if match not in small]
    report_finding("The library, over 10 sentences", large, Strength.EXPERT)
    expert = at_strength(choose, Strength.EXPERT)
    opponents = {
        "random": at_random,
        "novice": at_strength(choose, Strength.NOVICE),
        "random, with the expert's guesses": eavesdropper,
    }
    for name, opponent in opponents.items():
        result = series(
            play, lambda seed: lambda _: play.start(made_up(seed), 2), expert, opponent, games
        )
        print(f"Expert against {name}: {result}; slowest answer {result.slowest:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
