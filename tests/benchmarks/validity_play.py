"""VALIDITY's computer players against each other, and how much of their games a review decides.

Run it alone, with fewer games, as `python -m tests.benchmarks.validity_play 40`.
"""

import sys
from collections import Counter
from random import Random
from time import thread_time

from games.engine.computer import Mark, Strength
from games.engine.table import Phase
from tests.benchmarks.duels import at_strength, duel, series
from tests.validity.search.tables import after, opening, sample_games
from validity.engine import play
from validity.engine.actions import Claim, ClaimKind, Move
from validity.engine.sets import GAMES
from validity.search import findings
from validity.search.moves import legal_moves
from validity.search.player import choose
from validity.search.premiss_deals import premiss_deal
from validity.search.review import review

PLAYERS = {strength: at_strength(choose, strength) for strength in Strength}
EXPERT = PLAYERS[Strength.EXPERT]


def at_random(view, seat, seed):
    """Makes any legal move and challenges none, but answers claims and writes as the expert."""
    if seat not in view.waiting:
        return None
    if view.phase is not Phase.MOVING:
        return EXPERT(view, seat, seed)
    if moves := list(legal_moves(view.mat)):
        return Move(seat, Random(seed).choice(moves))
    return Claim(seat, ClaimKind.STUCK)


def afresh(player):
    """Writes each proof as another process would, with no finding remembered."""

    def answer(view, seat, seed):
        if view.phase is Phase.WRITING:
            findings._memory.clear()
        return player(view, seat, seed)

    return answer


def two_players(seed):
    """Each of the eight games in turn, once from either seat."""
    return opening(GAMES[seed // 2 % len(GAMES)], 2)


def set_premisses(game, players):
    table = play.start(game, players, no_padding=True)
    return lambda chance: after(table, premiss_deal(game, (), chance))


def two_players_with_premisses(seed):
    return set_premisses(GAMES[seed // 2 % len(GAMES)], 2)


OPTIONS = {"set premisses": two_players_with_premisses, "Bartlett's game": two_players}


def verdict(met):
    return "met" if met else "MISSED"


def defended(duels):
    """Challenges each of the expert's moves as impossible, to see whether it has a proof."""
    sustained = []
    for seed, played in enumerate(duels):
        seat, state = seed % 2 + 1, play.start(played.state.game, 2)
        for action in played.state.log:
            state = after(state, action)
            if isinstance(action, Move) and action.seat == seat:
                writing = after(state, f"{3 - seat} challenge impossible")
                ending = after(writing, afresh(EXPERT)(writing, seat, seed)).ending
                sustained.append(seat in ending.winners)
    print(f"  with nothing remembered, it defends {sum(sustained)} of {len(sustained)} moves")


def strength(games):
    slowest = 0.0
    for name, opponent, aim in (("random", at_random, 0.95), ("novice", PLAYERS["novice"], 0.7)):
        began = thread_time()
        result = series(play, two_players, afresh(EXPERT), afresh(opponent), games)
        print(
            f"Expert against {name}: {result} (aim: {aim:.0%}, {verdict(result.share_won >= aim)})"
            f", in {thread_time() - began:.0f} s"
        )
        slowest = max(slowest, result.slowest)
    defended(result.duels[: 2 * len(GAMES)])
    baseline = series(play, two_players, PLAYERS["novice"], at_random, games // 10 or 1)
    print(f"  baseline, novice against random: {baseline}")
    print(f"Slowest answer: {slowest:.2f} s (aim: under 2 s, {verdict(slowest < 2)})")


def mixed_game(seed, players):
    chance = Random(seed)
    seated = chance.choices(players, k=chance.choice((2, 3)))
    return duel(play, opening(1 + seed % 3, len(seated)), seated, seed).state


def reviews(games):
    sources = {
        "mixed strengths": [mixed_game(seed, list(PLAYERS.values())) for seed in range(games)],
        "random play": [mixed_game(seed, [at_random]) for seed in range(games // 2)],
        "sample games": [state for state in sample_games() if state.game <= 3],
    }
    slowest = 0.0
    for name, states in sources.items():
        marks = Counter()
        for state in states:
            findings._memory.clear()
            began = thread_time()
            marks.update(remark.mark for remark in review(state))
            slowest = max(slowest, thread_time() - began)
        share = 1 - marks[Mark.UNKNOWN] / marks.total()
        print(
            f"Review of {len(states)} in Games 1 to 3, {name}: {share:.1%} of {marks.total()} "
            f"moves decided, {marks[Mark.SAFE]} as safe (aim: 90%, {verdict(share >= 0.9)})"
        )
    print(f"Slowest review: {slowest:.1f} s")


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    strength(size)
    reviews(max(2, size // 10))
