"""Tapping squares into a row: for a sentence, or to pay for a rule."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from django.http import HttpRequest, QueryDict
from django.utils.html import format_html

from games.engine.refusals import Malformed
from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind
from validity.engine.mat import Row
from validity.engine.spelling import spell
from validity.engine.squares import COLOURS, SIDEWAYS, Square, in_order, read_squares, write_squares
from validity.logic.countermodels import find_countermodel, is_decidable
from validity.logic.errors import NotAFormula
from validity.logic.formulas import Binary, Connective, Formula, Sequent
from validity.logic.rules import Rule
from validity.logic.textbook import Textbook
from validity.plugin.path.entries import Entry, drawn_row, formula_in

_SIDEWAYS_LETTERS = {"a": f"y{SIDEWAYS}", "b": f"z{SIDEWAYS}"}
_NAMES = {letter: name for name, letter in _SIDEWAYS_LETTERS.items()}


@dataclass(frozen=True)
class Tray:
    ask: str
    picture: str
    slots: range
    squares: Row
    book: Textbook


def wanted(entry: Entry) -> Row:
    if "spell" in entry.keys:
        faces = spell(formula_in(entry.keys["spell"]))
    else:
        faces = Rule(entry.keys["pay"]).squares or ()
    laid = (_SIDEWAYS_LETTERS.get(face, face) for face in faces)
    return tuple(Square(COLOURS[face], face) for face in laid)


def tray(entry: Entry) -> Row:
    return in_order((*wanted(entry), *read_squares(entry.keys["spare"])))


def _reading(row: Row) -> Formula | None:
    with suppress(NotAFormula):
        faces = [_NAMES.get(square.face, square.face) for square in row]
        formula = formula_in(" ".join(faces))
        # The reader is lenient, and a row is not.
        return formula if list(spell(formula)) == faces else None
    return None


def _alike(one: Formula, other: Formula) -> bool:
    both_ways = Sequent((), Binary(Connective.IFF, one, other))
    return is_decidable(both_ways) and find_countermodel(both_ways) is None


class Spelling(TaskKind):
    folder = "validity/path/spell"

    def task(self, content: Entry, number: int, last_answer: str, desk: Desk | None = None) -> Tray:
        ask, picture = content.ask(""), ""
        if "proof" in content.keys:
            line, name = content.at, content.rule_name
            ask = content.ask(f"Line {line} is by {name}. Spell the row that pays for it.")
            picture = content.proof.drawn()
        return Tray(ask, picture, range(len(wanted(content))), tray(content), content.book)

    def judge(self, content: Entry, data: QueryDict, checks_steps: bool = True) -> Judgement:
        row = read_squares(data.get("row", ""))
        if not row or Counter(row) - Counter(tray(content)):
            raise Malformed("Tap the squares, from left to right.")
        return self._judge(content, row)

    def solution(self, content: Entry) -> Judgement:
        return self._judge(content, wanted(content))

    def _judge(self, entry: Entry, row: Row) -> Judgement:
        book, faces = entry.book, tuple(square.face for square in row)
        named = next((rule for rule in entry.system.rules if rule.squares == faces), None)
        reading, right = _reading(row), row == wanted(entry)
        if named:
            says = f"pays for {', '.join(book.paid_for(named, entry.system))}."
        elif reading:
            says = f"says “{book.speak(reading)}”."
            asked = entry.keys.get("spell")
            if asked and not right and _alike(reading, formula_in(asked)):
                right, says = True, f"{says} That comes to the same thing."
        elif "spell" in entry.keys:
            says = "says nothing. Read the words again, from left to right."
        else:
            says = "names no rule. Put the sign first, then i to bring it in or e to take it out."
        shown = format_html("{} {}", drawn_row(row, book), says)
        mistake = "" if right else "The row is misspelt"
        return Judgement(right, write_squares(row), shown, mistake)

    def hints(self, request: HttpRequest, content: Entry) -> list[str]:
        row = wanted(content)
        starts = dict.fromkeys((row[:1], row[:-1]))
        return [format_html("Begin with {}.", drawn_row(each, content.book)) for each in starts]
