"""Two short games on the squares of Bartlett's first sample game. The first is that game."""

from functools import cache
from itertools import chain
from typing import NamedTuple

from games.models import Room
from games.play.tutorials import Lesson, LessonStep, Tutorial
from validity.display.wording import CHALLENGES, where
from validity.engine import play
from validity.engine.actions import Action, Challenge, HandIn, Leave, Move
from validity.engine.lines import read_action
from validity.engine.squares import glyph
from validity.engine.state import State
from validity.logic.books import LEMMON, book_named
from validity.logic.checker import check
from validity.logic.fitch.book import FitchBook
from validity.logic.layouts import Layout
from validity.logic.rules import Rule, system
from validity.logic.textbook import Textbook
from validity.models import Setup

SQUARES = "- - - & & v v v -> -> <-> <-> x x y w w w w i i i e e"
GAME = 2
REDUCTIO = "1 (1) x & -x A\n(2) -(x & -x) 1,1 RAA"
PONENS = "1 (1) x -> w A\n2 (2) x A\n1,2 (3) w 1,2 MPP"


class _Writing(NamedTuple):
    """The coach's words on writing the two proofs."""

    line: str
    reductio: str
    write_reductio: str
    write_ponens: str


def _in_columns(book: Textbook) -> _Writing:
    return _Writing(
        "Each line has a formula, and the lines and rule that give it. The editor fills in the "
        "rest.",
        "Assume a contradiction by rule A, which is free. Then deny it by RAA, citing line 1 "
        "twice: as the assumption, and as the contradiction.",
        "Write `x & -x` by `A`. Add a line: `-(x & -x)` by `1,1 RAA`.",
        "Write `x → w` by `A`, then `x` by `A`, then `w` by `1,2 MPP`.",
    )


def _nested(book: Textbook) -> _Writing:
    assert isinstance(book, FitchBook)
    rows = (book.text.split(_hand_in(0, each, book).text) for each in (REDUCTIO, PONENS))
    assumed, denied, conditional, antecedent, consequent = (
        f"`{row.formula}` by `{row.justification}`" for row in chain(*rows)
    )
    return _Writing(
        "Each line has a formula, then its rule and the lines that it cites.",
        "Assume a contradiction in a subproof, which is free. Then end the subproof, and deny what "
        f"you assumed by {book.name(Rule.RAA)}. The subproof begins and ends on line 1, so you "
        "cite it as 1-1.",
        f"Tap “Open subproof”, and write {assumed}. Tap “End subproof”, and write {denied}.",
        f"Write {conditional}, then {antecedent}, then {consequent}.",
    )


_WRITING = {Layout.COLUMNS: _in_columns, Layout.NESTED: _nested}


def _hand_in(seat: int, lemmons: str, book: Textbook) -> HandIn:
    return HandIn(seat, book.write_at_table(check(lemmons, system(GAME)).lines))


def _catching(book: Textbook, words: _Writing) -> Lesson:
    negation = glyph("-", book)
    return Lesson(
        "Catch a mistake",
        names=("Ada", "Ben", None),
        steps=(
            LessonStep(
                read_action("1 necessary -"),
                says=(
                    "You, Ada and Ben take turns to lay these squares in rows. Together you are "
                    "building an argument, a piece at a time.",
                    "The catch: whoever finishes it can be caught, and loses. Watch Ada go first.",
                ),
            ),
            LessonStep(
                read_action("2 necessary 1 right i"),
                says=(
                    f"Ada began a row with `{negation}`, which means “not”. It is under Necessary, "
                    "so the argument must use that row.",
                    "It says nothing yet, so her move is safe. Now watch Ben.",
                ),
            ),
            LessonStep(
                read_action("3 challenge complete"),
                says=(
                    f"Ben added `i`, so the row now names a rule, {book.name(Rule.RAA)}: if an "
                    "idea leads to a contradiction, it is false.",
                    "That rule makes a whole proof by itself. Rows that are enough for a proof "
                    "are a basis, and finishing one is a flub. Catch him!",
                ),
                task="Tap “Challenge…”, choose “That completed a basis”, and make the challenge.",
                points_at="#challenge > summary, label:has([value='challenge complete'])",
            ),
            LessonStep(
                _hand_in(3, REDUCTIO, book),
                says=(
                    f"Whoever says that a proof exists must write it, in “Your proof” below. "
                    f"{words.line}",
                    words.reductio,
                ),
                task=f"{words.write_reductio} Tap “Hand in”.",
                points_at="#desk > summary, #hand-in button",
            ),
        ),
        moral=(
            "You win, Ben loses, and Ada is the middle-man. The referee shows below which squares "
            "paid for your proof.",
            "That was the first sample game in Bartlett's manual. In the next, you do the moving.",
        ),
    )


def _moving(book: Textbook, words: _Writing) -> Lesson:
    arrow, ponens = glyph("->", book), book.name(Rule.MPP)
    return Lesson(
        "Move safely",
        names=(None, "Ben"),
        steps=(
            LessonStep(
                read_action("1 necessary ->"),
                says=(
                    "There are two ways to flub: to complete a basis, or to make one impossible. "
                    "A safe move does neither. A lone arrow could still become many things.",
                ),
                task=f"Tap a `{arrow}` square, then “new row” under Necessary, then “Confirm”.",
                points_at="label:has([name=square][value='->']), label:has([value=necessary])",
            ),
            LessonStep(read_action("2 possible x")),
            LessonStep(
                read_action("1 necessary 1 right e"),
                says=(
                    "Ben put `x` under Possible: a premiss that a proof may use, or leave.",
                    f"A row grows at either end. With `i`, yours would name {book.name(Rule.CP)}, "
                    f"which proves `x {arrow} x` unaided: a flub. With `e` it names {ponens}, "
                    "which still lacks a premiss.",
                ),
                task="Tap an `e` square, then the + to the right of your arrow, then “Confirm”.",
                points_at="label:has([name=square][value=e]), "
                "label:has([value='necessary 1 right'])",
            ),
            LessonStep(read_action("2 challenge impossible")),
            LessonStep(
                _hand_in(1, PONENS, book),
                says=(
                    "Ben says that you have made a basis impossible. Prove him wrong with any "
                    "proof that the available squares could still finish.",
                    f"Your row pays for {ponens}, which takes “if this, then that” and “this” to "
                    f"“that”. His pays for `x`. There are squares left for `x {arrow} w`, and for "
                    "the conclusion `w`.",
                ),
                task=f"{words.write_ponens} Tap “Hand in”.",
                points_at="#desk > summary, #hand-in button",
            ),
        ),
        moral=(
            "Your move was safe, so Ben's challenge loses. That is the game: keep a proof in mind, "
            "stop short of it, and challenge whoever does not.",
            "If every move would be a flub, tap “More” and “I cannot move…”. If the others agree, "
            "all who can write the proof draw.",
        ),
    )


@cache
def _lessons(book: Textbook) -> tuple[Lesson, ...]:
    words = _WRITING[book.layout](book)
    return _catching(book, words), _moving(book, words)


class ValidityTutorial(Tutorial):
    lessons = _lessons(LEMMON)
    dealer_events = 1

    def set_up(self, room: Room, textbook: str) -> None:
        slug = book_named(textbook).slug
        Setup.objects.create(
            room=room, textbook=slug, game=GAME, deal=Setup.Deal.PICKED, squares=SQUARES
        )

    def suits(self, room: Room, textbook: str) -> bool:
        return room.validity_setup.book is book_named(textbook)

    def lessons_in(self, room: Room) -> tuple[Lesson, ...]:
        return _lessons(room.validity_setup.book)

    def objection(self, state: State, scripted: Action, action: Action) -> str:
        verdict = play.decide(state, action).verdict
        match scripted, action:
            case _ if action == scripted:
                return ""
            case HandIn(), HandIn(text=text) if text and verdict:
                line = f"Line {verdict.bad_line}: " if verdict.bad_line else ""
                return "" if verdict.sustained else f"Not yet. {line}{verdict.reason}"
            case HandIn(), _:
                return "There is a proof, so do not give up."
            case _, Leave():
                return "It is too soon to stop."
            case Move(placement=wanted), Move(placement=made) if wanted.square != made.square:
                return f"That is “{made.square.spoken}”. This step needs “{wanted.square.spoken}”."
            case Move(placement=wanted), Move():
                return f"That is the right square, but it goes {where(wanted)}."
            case Move(), _:
                return "Nobody has flubbed, and you have a safe move."
            case Challenge(kind=kind), Challenge(kind=other) if kind is not other:
                return f"You would lose “{CHALLENGES[other]}”: a basis is already on the mat."
            case Challenge(), Challenge():
                return "The flub is the last move, so leave “Which move?” as it was."
        return "That would let the flub pass, and you could be challenged for it yourself."
