"""How a computer player picks its move.

Between players who never err the game is drawn, since whoever has no safe move can claim so. The
expert therefore plays for errors: it leaves few safe replies, and the last of them to itself.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from validity.engine.actions import Added
from validity.engine.mat import Mat, Placement, Section
from validity.engine.spelling import spell
from validity.search.bases import Found, NoBasis
from validity.search.findings import fitting
from validity.search.insight import GLANCE, LOOK, RESERVE, Insight
from validity.search.moves import Taste, by_taste, is_natural

EASY: Taste = {Section.NECESSARY: 2.0, Section.POSSIBLE: 1.5, Section.REJECTED: 1.0}
NARROWING: Taste = {Section.NECESSARY: 8.0, Section.POSSIBLE: 0.5, Section.REJECTED: 1.0}

CANDIDATES = 2
BOLD_TRIES = 5
REPLIES = 8
"""How many replies are sampled, to see how narrow a position is."""


def natural_moves(insight: Insight, mat: Mat, taste: Taste, chance: Random) -> Iterator[Placement]:
    for move in by_taste(mat, taste, chance):
        if not insight.budget.left:
            return
        if is_natural(mat, move, insight.system):
            yield move


def hopeful_moves(insight: Insight, taste: Taste, chance: Random) -> Iterator[Placement]:
    """Moves after which a basis can be shown to be possible: first by the proof in hand."""
    mat, others = insight.view.mat, []
    for move in natural_moves(insight, mat, taste, chance):
        if insight.keeps_proof(move):
            yield move
        else:
            others.append(move)
    for move in others:
        if insight.budget.left < RESERVE:
            return
        after = mat.place(move)
        if not insight.serves(after, Added.NONE) and insight.has(after, Added.ANY, GLANCE):
            yield move


def first_safe(insight: Insight, moves: Iterator[Placement]) -> tuple[Placement | None, bool]:
    """A move that completes no basis that can be found, and whether that is proved."""
    doubtful = []
    for move in moves:
        seconds = LOOK / 2 if insight.budget.left > RESERVE else GLANCE
        complete = insight.find(insight.view.mat.place(move), Added.NONE, seconds)
        if isinstance(complete, NoBasis):
            return move, True
        if not isinstance(complete, Found):
            doubtful.append(move)
            if len(doubtful) == insight.habits.doubts:
                break
    return next(iter(doubtful), None), False


def sharpest_first(insight: Insight, chance: Random) -> Iterator[Placement]:
    """Hopeful moves, among them some that demand more than the proof in hand gives."""
    mat = insight.view.mat
    moves = hopeful_moves(insight, NARROWING, chance)
    if insight.budget.left < 3 * RESERVE:
        yield from moves
        return
    bold = islice(natural_moves(insight, mat, NARROWING, chance), BOLD_TRIES)
    candidates = [
        *islice(moves, CANDIDATES),
        *islice((m for m in bold if insight.has(mat.place(m), Added.ANY, GLANCE)), CANDIDATES),
    ]
    yield from sorted(
        dict.fromkeys(candidates), key=lambda move: _ease(insight, mat.place(move), chance)
    )
    yield from moves


def _ease(insight: Insight, mat: Mat, chance: Random) -> float:
    """How comfortable this mat would be for the others: lower is sharper."""
    proof = insight.find(mat, Added.ANY, GLANCE)
    if not isinstance(proof, Found):
        return 0.5
    replies = [mat.place(m) for m in islice(natural_moves(insight, mat, EASY, chance), REPLIES)]
    safe = sum(
        bool(fitting([proof], after, Added.ANY, insight.system))
        and not fitting([proof], after, Added.NONE, insight.system)
        for after in replies
    )
    # Safe moves run out when only the conclusion's squares and one more are left.
    left = len(mat.available) - len(spell(proof.lines[-1].formula)) - 1
    stuck_myself = (left + 1) % insight.view.players == 0
    return safe / REPLIES + stuck_myself / (2 + max(left, 0) / 4)
