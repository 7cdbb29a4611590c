"""PLAIN LANGUAGE as a course's reports see it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from games.engine.table import REFEREE
from games.models import Table
from games.play.reporter import Facet, Reporter, Showing, Wording
from plainlang.engine.actions import Challenge, Fault, ForceOut, Guess, Join, Side, Solve
from plainlang.engine.lines import read_action, write_move
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import read_match
from plainlang.logic.questions import Ultimate
from plainlang.logic.statements import Signed
from plainlang.models import Event

ERRORS: dict[str, Wording] = {
    Fault.USES_FORBIDDEN: Wording("A FORBIDDEN letter is used", "The mat rules it out."),
    Fault.USES_GOAL: Wording("A GOAL letter is used", "A solution cannot assume its own goal."),
    Fault.OMITS_REQUIRED: Wording("A REQUIRED letter is left out", "A solution must use them all."),
    Fault.NOT_WITHIN_ONE: Wording(
        "Too many unmoved letters are used", "Only one could come from off the mat."
    ),
    Fault.NOT_A_CONDITION: Wording(
        "A letter is mistaken for a condition", "The norm has no such condition, with that sign."
    ),
    Fault.GOAL_NOT_A_RESULT: Wording(
        "A goal is mistaken for a result", "The norm has no such result, so nothing could reach it."
    ),
    Fault.INCONSISTENT: Wording(
        "The conditions cannot all hold", "No case obeys the norm and has them all."
    ),
    Fault.DOES_NOT_REACH: Wording(
        "The conditions do not reach the goals", "A case can meet them all and still miss a goal."
    ),
    Fault.NO_OK_MOVE: Wording(
        "The OK move is missing", "An A or CA challenge must also show a safe play."
    ),
    Fault.OK_MOVE_ILLEGAL: Wording("The OK move is not legal", "That play could not be made."),
    Fault.OK_MOVE_IMPOSSIBLE: Wording(
        "The OK move leaves no solution", "That play would itself have been a flub."
    ),
    Fault.OK_MOVE_WITHIN_ONE: Wording(
        "The OK move leaves a solution within one", "That play would itself have been a flub."
    ),
}
GUESSES: dict[str, Wording] = {
    Ultimate.MORE: Wording("The guess says too much", "It says all that the norm says, and more."),
    Ultimate.LESS: Wording("The guess says too little", "It says only part of what the norm says."),
    Ultimate.MORE_AND_LESS: Wording(
        "The guess says something else", "It adds something to the norm, and leaves something out."
    ),
}

# A term has thousands of these lines, and only a few dozen that differ.
_read_call = lru_cache(maxsize=256)(read_action)
_WRITTEN = ("solution", "pass")


@dataclass(frozen=True)
class Attempt:
    """A failed solution, or a wrong guess."""

    match: Match
    reason: str
    guess: str = ""
    conditions: tuple[Signed, ...] = ()
    ok_move: str = ""


class PlainLanguageReporter(Reporter):
    work = "solutions"

    def showings(self, tables: QuerySet[Table]) -> Iterator[tuple[int, int, Showing]]:
        kinds = ("challenge", "force-out", "join", *_WRITTEN)
        events = Event.objects.filter(room__table__in=tables, kind__in=kinds).exclude(seat=REFEREE)
        rows = events.order_by("room", "number").values_list(
            "room", "seat", "kind", "action", "sustained"
        )
        for room, its_rows in groupby(rows, itemgetter(0)):
            for seat, showing in showings_in(row[1:] for row in its_rows).items():
                yield room, seat, showing

    def facets(self) -> list[Facet]:
        events = Event.objects.select_related("room__plainlang_setup")
        return [
            Facet("Why solutions failed", events.filter(kind="solution"), "error", ERRORS),
            Facet("Wrong guesses at the norm", events.filter(kind="guess"), "answer", GUESSES),
        ]

    def example(self, event: Event) -> Attempt:
        match, action = read_match(event.room.plainlang_setup.text), read_action(event.action)
        if isinstance(action, Guess):
            return Attempt(match, f"The answer was {event.answer}.", guess=action.text)
        assert isinstance(action, Solve)
        ok_move = write_move(action.ok_move) if action.ok_move else ""
        return Attempt(match, event.reason, "", tuple(sorted(action.conditions)), ok_move)


def showings_in(rows: Iterable[tuple[int, str, str, bool | None]]) -> dict[int, Showing]:
    """From one match's rows of seat, kind, action and `sustained`, in order. A pass counts only
    as a burdened player's first answer to the dispute: any other declines to guess."""
    burden: set[Side] = set()
    sides: dict[int, Side] = {}
    showings: dict[int, Showing] = {}
    for seat, kind, line, sustained in rows:
        if kind == "solution":
            showings[seat] = Showing.SUSTAINED if sustained else Showing.FAILED
        elif kind == "pass":
            # Every player but the mover takes a side by challenging or joining.
            if sides.get(seat, Side.MOVER) in burden:
                showings.setdefault(seat, Showing.PASSED)
        else:
            match _read_call(line):
                case Challenge(kind=challenge):
                    burden, sides[seat] = {challenge.burden}, Side.CHALLENGER
                case ForceOut():
                    burden = set(Side)
                case Join(side=side):
                    sides[seat] = side
    return showings
