"""VALIDITY's strengths against each other, and recipes that need no logic against the student.

Each is measured with set premisses, and beside that with the author's own options. Run it alone,
with fewer games, as `python -m tests.benchmarks.validity_recipes 32`.
"""

import sys
from functools import cache
from itertools import pairwise, permutations
from random import Random

from games.engine.computer import Strength
from games.engine.table import Outcome, Phase
from tests.benchmarks.duels import series
from tests.benchmarks.validity_play import OPTIONS, PLAYERS, two_players, verdict
from validity.engine import play
from validity.engine.actions import (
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
from validity.engine.mat import Placement, Section
from validity.logic.checker import check
from validity.search.bases import Found
from validity.search.findings import fitting
from validity.search.moves import is_natural, legal_moves

SIX_PROOFS = (
    "1 (1) {0} A\n(2) {0} -> {0} 1,1 CP",
    "1 (1) {0} A\n1 (2) {0} & {0} 1,1 &I",
    "1 (1) {0} & {1} A\n1 (2) {0} 1 &E",
    "1 (1) {0} A\n1 (2) {0} v {1} 1 vI",
    "1 (1) {0} -> {1} A\n2 (2) {0} A\n1,2 (3) {1} 1,2 MPP",
    "1 (1) {0} -> {1} A\n2 (2) -{1} A\n1,2 (3) -{0} 1,2 MTT",
)


@cache
def memorised(system):
    """In every choice of letters, if the game allows the rule."""
    texts = {proof.format(*pair) for proof in SIX_PROOFS for pair in permutations("xyzw", 2)}
    reports = ((text, check(text, system)) for text in sorted(texts))
    return [Found(text, report.lines) for text, report in reports if report.error is None]


def recalled(view, mat, added):
    return fitting(memorised(view.system), mat, added, view.system)


def rejections(view, seed):
    squares = list(dict.fromkeys(view.mat.available))
    Random(seed).shuffle(squares)
    return (Placement(square, Section.REJECTED) for square in squares)


def recipe(turn):
    """A player from what it does on its turn. Whatever its plan, it knows the six proofs."""

    def player(view, seat, seed):
        if seat not in view.waiting:
            return None
        if view.phase is Phase.WRITING:
            duty = view.dispute.duty(seat)
            found = recalled(view, duty.mat, duty.added)
            return HandIn(seat, found.proof if found else "")
        if view.phase is Phase.MOVING:
            return turn(view, seat, seed) or Challenge(seat, ChallengeKind.IMPOSSIBLE)
        if view.claim.kind is ClaimKind.STUCK and not recalled(view, view.mat, Added.ONE):
            return Challenge(seat, ChallengeKind.NO_PROOF)
        return Answer(seat, Reply.AGREE)

    return player


@recipe
def always_reject(view, seat, seed):
    return next((Move(seat, move) for move in rejections(view, seed)), None)


@recipe
def nonsense_then_challenge(view, seat, seed):
    made = zip(view.mats, view.moves, strict=False)
    if any(m.seat == seat and not is_natural(mat, m.placement, view.system) for mat, m in made):
        return None
    moves = [move for move in legal_moves(view.mat) if move.section is Section.NECESSARY]
    nonsense = [move for move in moves if not is_natural(view.mat, move, view.system)]
    return Move(seat, Random(seed).choice(nonsense or moves)) if moves else None


@recipe
def six_proofs(view, seat, seed):
    """Rejects what its proofs can spare, and challenges once none of them fits."""
    if view.moves and recalled(view, view.mat, Added.NONE):
        return Challenge(seat, ChallengeKind.COMPLETE)
    if recalled(view, view.mat, Added.ANY):
        for move in rejections(view, seed):
            if recalled(view, view.mat.place(move), Added.ANY):
                return Move(seat, move)
        for move in legal_moves(view.mat):
            after = view.mat.place(move)
            if recalled(view, after, Added.ANY) and not recalled(view, after, Added.NONE):
                return Move(seat, move)
        return Claim(seat, ClaimKind.STUCK)
    return None if view.moves else Move(seat, next(rejections(view, seed)))


RECIPES = {
    "Always reject": always_reject,
    "Nonsense, then challenge": nonsense_then_challenge,
    "Six memorised proofs": six_proofs,
}


def recipes(games):
    for name, player in RECIPES.items():
        for options, opening_for in OPTIONS.items():
            result = series(play, opening_for, player, PLAYERS[Strength.STUDENT], games)
            share = result.outcomes[Outcome.WON] / games
            aim = "baseline" if opening_for is two_players else f"aim: 15%, {verdict(share < 0.15)}"
            print(f"{name}, {options}: {result}, {share:.1%} of all ({aim})", flush=True)


def strengths(games):
    for weaker, stronger in pairwise(Strength):
        for options, opening_for in OPTIONS.items():
            result = series(play, opening_for, PLAYERS[stronger], PLAYERS[weaker], games)
            print(
                f"The {stronger} against the {weaker}, {options}: {result} "
                f"(aim: 65 to 85%, {verdict(0.65 <= result.share_won <= 0.85)})",
                flush=True,
            )


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    recipes(size)
    strengths(size)
