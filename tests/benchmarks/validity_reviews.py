"""How many actions a review of VALIDITY decides, and how plain the proofs that it shows are.

Run it alone, with fewer games of each kind, as `python -m tests.benchmarks.validity_reviews 2`.
Games to try may follow the number.
"""

import sys
from collections import Counter
from time import thread_time

from games.engine.budget import Budget
from games.engine.computer import Mark, Strength
from tests.benchmarks.duels import at_strength, duel
from tests.benchmarks.validity_play import set_premisses
from tests.validity.search.tables import opening
from validity.engine import play
from validity.engine.sets import GAMES
from validity.search import findings
from validity.search.marks import Judge
from validity.search.plain_proofs import detours, read_found
from validity.search.player import choose
from validity.search.review import review

STUDENT = at_strength(choose, Strength.STUDENT)


def count(state):
    findings._memory.clear()
    began = thread_time()
    remarks = review(state)
    counts = Counter(seconds=thread_time() - began, actions=len(remarks))
    counts["decided"] = sum(remark.mark is not Mark.UNKNOWN for remark in remarks)
    counts["losers"] = len(state.ending.losers)
    counts["named"] = sum(remark.decisive and remark.mark is not Mark.UNKNOWN for remark in remarks)
    moves = [remark for remark in remarks if remark.is_move]
    for remark, mat in zip(moves, state.mats[1:], strict=True):
        if remark.mark is Mark.SAFE:
            first = Judge(state.system, Budget(1)).mark(mat, 0.05).evidence
            if first:
                counts["proofs"] += 1
                counts["shown"] += bool(detours(read_found(remark.evidence, state.system).lines))
                counts["first"] += bool(detours(read_found(first, state.system).lines))
    return counts


def measure(game, games, name, deal):
    states = (duel(play, deal(game, 2), [STUDENT] * 2, seed).state for seed in range(games))
    found = sum(map(count, states), Counter())
    share = found["decided"] / found["actions"]
    print(
        f"Game {game}, {name}, {games} reviews: "
        f"{share:.1%} of {found['actions']} actions decided "
        f"(aim: 95%, {'met' if share >= 0.95 else 'MISSED'}), in {found['seconds'] / games:.1f} s "
        f"each. The action that lost is certain for {found['named']} of {found['losers']} losers.\n"
        f"  Of {found['proofs']} proofs, {found['shown']} make a detour "
        f"(baseline, the first that the search finds: {found['first']})"
    )


if __name__ == "__main__":
    size, *chosen = map(int, sys.argv[1:] or ["10"])
    for number in chosen or GAMES:
        measure(number, size, "set premisses", set_premisses)
        measure(number, size, "Bartlett's game", opening)
