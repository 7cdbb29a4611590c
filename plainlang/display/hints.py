"""Hints for finding an OK move. Each is worked out by the referee, so none can be false."""

from plainlang.engine.mat import Move, Section
from plainlang.engine.solutions import listed, possible
from plainlang.search import puzzles
from plainlang.search.moves import legal_moves

_PLACES = {
    Section.FORBIDDEN: "forbid",
    Section.PERMITTED: "permit",
    Section.REQUIRED: "require",
}


def _in_words(move: Move) -> str:
    if move.section is Section.GOAL:
        return f"make {move.signed} a goal"
    return f"{_PLACES[move.section]} {move.letter}"


def ok_move_hints(puzzle: puzzles.Puzzle) -> list[str]:
    """From a nudge to a choice of two plays, of which just one is an OK move."""
    mat, answers = puzzle.mat, puzzles.answers(puzzle)
    answer = answers[0]
    kept = possible(puzzle.norm, mat.after(answer)) or frozenset()
    wrong = [move for move in legal_moves(mat) if move not in answers]
    alike = [move for move in wrong if move.letter == answer.letter]
    others = [move for move in wrong if move not in alike]
    pair = sorted(map(_in_words, (answer, [*alike, *others][0])))
    return [
        f"Find {listed(mat.goals)} among the norm’s results, and trace back the conditions that "
        "lead there. Your play must leave a path open, but with two sentences still unplayed.",
        f"Keep this solution possible: {listed(kept)}.",
        *(puzzles.judge(puzzle, move).reason for move in others[:1]),
        f"There is an OK move that plays {answer.letter}.",
        f"Just one of these is an OK move: {pair[0]}, or {pair[1]}.",
    ]
