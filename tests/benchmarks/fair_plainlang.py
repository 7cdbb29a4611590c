"""Whether PLAIN LANGUAGE is won by reasoning, under fair play and in Allen's own game.

python -m tests.benchmarks.fair_plainlang [MATCHES]

The matches are the library's, of up to ten sentences, taken in turn.
"""

import sys
from collections import Counter

from games.engine.computer import Strength
from games.engine.table import Outcome
from plainlang.engine import play
from plainlang.engine.actions import Challenge, ChallengeKind, Pass
from plainlang.engine.options import ALLENS_GAME, FAIR_PLAY
from plainlang.engine.state import MatchStep
from plainlang.search.player import choose
from tests.benchmarks.duels import at_strength, duel, series
from tests.benchmarks.plainlang_play import SIZES, library

NOVICE, STUDENT, EXPERT = (at_strength(choose, strength) for strength in Strength)


def p_at_once(view, seat, seed):
    """A student in all else, who challenges the first play that it can."""
    if view.challenges(seat):
        return Challenge(seat, ChallengeKind.P)
    return STUDENT(view, seat, seed)


def silent_p_at_once(view, seat, seed):
    """It also passes its opening questions, so that the mover knows less."""
    if view.step is MatchStep.OPENING and seat in view.waiting:
        return Pass(seat)
    return p_at_once(view, seat, seed)


def opening_for(options, players):
    """Each match comes twice running, so that it is played from both seats."""
    matches = [match for match in library() if len(match.sentences) in SIZES]
    return lambda seed: lambda _: play.start(matches[seed // 2 % len(matches)], players, **options)


def recipe(player, options, matches):
    result = series(play, opening_for(options, 2), player, STUDENT, matches)
    won = result.outcomes[Outcome.WON]
    return f"won {won} of {matches}, {won / matches:.1%}; drew {result.outcomes[Outcome.DRAWN]}"


def seats(players, options, matches):
    """A win that is shared counts for each of its winners."""
    opening, wins, drawn = opening_for(options, players), Counter(), 0
    for seed in range(matches):
        outcomes = duel(play, opening(seed), [STUDENT] * players, seed).outcomes
        wins.update(seat for seat in outcomes if outcomes[seat] is Outcome.WON)
        drawn += Outcome.WON not in outcomes.values()
    shares = (f"{wins[seat] / (wins.total() or 1):.1%}" for seat in range(1, players + 1))
    return f"{', '.join(shares)} of {wins.total()} wins; {drawn} of {matches} drawn"


def strengths(stronger, weaker, options, matches):
    return str(series(play, opening_for(options, 2), stronger, weaker, matches))


MEASURES = {
    "P at once, against the student": (recipe, p_at_once),
    "P at once after passing, against the student": (recipe, silent_p_at_once),
    "Two students, by seat": (seats, 2),
    "Three students, by seat": (seats, 3),
    "Student against novice": (strengths, STUDENT, NOVICE),
    "Expert against student": (strengths, EXPERT, STUDENT),
}


def main(matches=200):
    for name, (measure, *who) in MEASURES.items():
        print(f"{name}, fair play: {measure(*who, FAIR_PLAY, matches)}", flush=True)
        print(f"Baseline, Allen's own game: {measure(*who, ALLENS_GAME, matches)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
