"""Terms of art. A page with a `{% glossary %}` links each, where it appears, to its meaning.

The print kit lists them too, and `python -m tests.docs.glossary` writes them into the manual.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str
    also: tuple[str, ...] = ()
    """Its other forms, besides the plural in -s."""

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.word, f"{self.word}s", *self.also)


def alphabetical(terms: Iterable[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.word.casefold())


TABLE_TERMS = (
    Term(
        "flub",
        "A move that a challenge would beat: it leaves the answer impossible, or brings it too "
        "near. To let another player's flub pass is a flub too.",
        also=("flubbed",),
    ),
    Term("mat", "The playing area, with a section for each thing that a move can say."),
    Term("middle-man", "A player who does not win, lose or draw a game.", also=("middle-men",)),
)

COURSE_TERMS = (
    Term(
        "class hour",
        "One meeting of a course, in which Moothall seats those present at table after table. "
        "It is graded, or only practice.",
    ),
    Term(
        "ladder",
        "A course’s three teams. A win moves you up one team and a loss down one. A middle-man "
        "stays, and so do those who draw.",
    ),
    Term(
        "team",
        "Your level on the ladder, from 1 at the bottom to 3 at the top. You play against your "
        "own team when the numbers allow, and each player plays alone.",
    ),
    Term(
        "run-off",
        "The games that open a ladder. Each group plays until a game has both a winner, who goes "
        "to team 3, and a loser, who goes to team 1. Everyone else goes to team 2.",
    ),
    Term(
        "round",
        "One seating of everyone present. The next begins when its last table has finished.",
    ),
    Term(
        "last round",
        "The instructor’s way to wind an hour down. Games under way are played out, those who "
        "finish are not seated again, and then the hour ends.",
    ),
    Term(
        "odd seat",
        "The seat that a computer takes, if the hour allows it, to play a student who would "
        "otherwise wait alone. The game counts like any other.",
    ),
    Term(
        "mean",
        "The average of your team after each game that counts. The course’s cut-offs turn it "
        "into your grade.",
    ),
    Term("cut-off", "The lowest mean that earns a letter, such as 2.5 for an A."),
    Term(
        "minimum",
        "The number of games that you owe in a graded hour. Each game that you are short counts "
        "as team 1 in your mean, unless you are excused.",
    ),
    Term(
        "excuse",
        "To free a student from one hour’s minimum, or from the ladder’s grade altogether.",
    ),
    Term(
        "void",
        "To strike out a game. It then moves nobody, and counts toward neither the grade nor the "
        "minimum. The instructor can restore it.",
    ),
    Term(
        "overrule",
        "To replace the referee’s result of one game with the instructor’s. Teams and grades "
        "follow the new result.",
    ),
    Term("override", "To replace a student’s letter grade, and leave their games as they are."),
    Term(
        "reseat",
        "To stop a game with no result, and seat its players again. Those of a poor pairing are "
        "kept apart when the numbers allow.",
    ),
    Term(
        "class code",
        "The code that a whole class shares. With it you claim your own name on the class list.",
    ),
    Term(
        "personal code",
        "The code that signs one student in, on any device. Keep yours to yourself.",
    ),
)
