"""Tasks that are answered with one tap. The referee, and not the file, says which are right."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from zlib import crc32

from django.http import HttpRequest, QueryDict
from django.utils.html import format_html, format_html_join

from games.play.choices import CHOICE, Option, Picture, Question
from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind
from validity.display.board import Board
from validity.display.feedback import annotated
from validity.display.layouts import layout_of
from validity.display.layouts.base import Shown
from validity.display.proofs import drawn_lines
from validity.display.worked_proofs import GAP, drawn_formula
from validity.engine import basis
from validity.engine.actions import Added
from validity.engine.spelling import spell
from validity.logic.countermodels import find_countermodel
from validity.logic.errors import ProofError
from validity.logic.explanations import describe
from validity.logic.formulas import Formula, Sequent
from validity.plugin.path.entries import Entry, drawn_row, formula_in, plain_prose

HEAD = "validity/path/head.html"
_WRONG_CITATIONS = 2
_FITS_A_TILE = 4


def mat_picture(board: Board, proof: str = "") -> Picture:
    return Picture("validity/path/mat.html", {"board": board, "proof": proof})


class Asking(TaskKind):
    """Its content is an `Entry`, which becomes a `Question` when it is first needed."""

    folder = CHOICE.folder
    shows_answer = CHOICE.shows_answer

    def __init__(self, question: Callable[[Entry], Question]) -> None:
        self.question = lru_cache(maxsize=None)(question)

    def task(
        self, content: Entry, number: int, last_answer: str, desk: Desk | None = None
    ) -> Question:
        return self.question(content)

    def judge(self, content: Entry, data: QueryDict, checks_steps: bool = True) -> Judgement:
        return CHOICE.judge(self.question(content), data)

    def solution(self, content: Entry) -> Judgement:
        return CHOICE.solution(self.question(content))

    def hints(self, request: HttpRequest, content: Entry) -> list[str]:
        wrong = [option for option in self.question(content).options if not option.right]
        return [format_html("You can rule this out: {}", option.label) for option in wrong[:1]]


def _shuffled(entry: Entry, choices: Iterable[tuple[str, Option]]) -> list[Option]:
    """The same for everyone, at every visit."""
    ordered = sorted(choices, key=lambda pair: crc32(f"{pair[0]} {entry.keys['proof']}".encode()))
    return [option for _, option in ordered]


def _fault_with(entry: Entry, line: Shown) -> ProofError | None:
    text = layout_of(entry.book).as_text(entry.proof.with_line(entry.at, line))
    return entry.book.check(annotated(text, entry.system, entry.book), entry.system).error


def _option(entry: Entry, label: str, fault: ProofError | None) -> Option:
    if fault is None:
        return Option(label, entry.says, right=True)
    place = "" if fault.line == entry.at else f"Then line {fault.line} fails. "
    idea = entry.ideas.get(fault.rule, "") if fault.rule else ""
    return Option(label, f"{place}{fault.message}", idea=idea)


def _refuted(sequent: Sequent, wrong: Formula) -> str:
    """With no word of a rule or a line. It is empty if the formula does follow."""
    claim = Sequent(sequent.premisses, wrong)
    if (case := find_countermodel(claim)) is None:
        return ""
    rows = "both rows above are" if len(claim.premisses) > 1 else "the row above is"
    return f"To see why, {describe(case, claim)}. Then {rows} true, but your answer is false."


def missing_line(entry: Entry) -> Question:
    """With `as_rows`, for someone who has not yet seen a proof."""
    book, proof, as_rows = entry.book, entry.proof, entry.keys.get("as_rows")
    line = proof.lines[entry.at - 1]
    assert line.read

    def drawn(formula: Formula) -> str:
        if as_rows:
            return drawn_row(" ".join(spell(formula)), book)
        return drawn_formula(formula, book)

    def option(formula: Formula) -> tuple[str, Option]:
        fault = _fault_with(entry, line._replace(formula=book.show(formula)))
        if fault and as_rows:
            fault = replace(fault, message=_refuted(proof.sequent, formula) or fault.message)
        elif fault and line.read in proof.supposed and fault.line != entry.at:
            # The later line's own fault would not say what to suppose.
            fault = replace(fault, message=plain_prose(entry.keys["nudge"], book))
        return book.show(formula), _option(entry, drawn(formula), fault)

    formulas = (line.read, *map(formula_in, entry.keys["wrong"]))
    options = _shuffled(entry, map(option, formulas))
    if as_rows:
        known = ((drawn(premiss),) for premiss in proof.sequent.premisses)
        picture = format_html(
            '<ol class="known">{}</ol>', format_html_join("", "<li>{}</li>", known)
        )
    else:
        picture = drawn_lines(
            proof.with_line(entry.at, line._replace(formula=GAP, read=None)), book
        )
    ask = entry.ask(f"What goes on line {entry.at}?")
    short = max(len(book.show(each)) for each in formulas) <= _FITS_A_TILE
    return Question(ask, options, picture, "tiles" if short else "list", head=HEAD)


def _miscited(justification: str, above: int) -> Iterator[str]:
    """With one number changed to that of another line, the nearest first."""
    numbers = list(re.finditer("[0-9]+", justification))
    for step in range(1, above):
        for number in numbers:
            for other in (int(number[0]) + step, int(number[0]) - step):
                if 1 <= other <= above and all(other != int(each[0]) for each in numbers):
                    yield f"{justification[: number.start()]}{other}{justification[number.end() :]}"


def missing_citation(entry: Entry) -> Question:
    line = entry.proof.lines[entry.at - 1]

    def option(cited: str) -> tuple[str, Option]:
        label = format_html('<span class="mono">{}</span>', cited)
        return cited, _option(entry, label, _fault_with(entry, line._replace(justification=cited)))

    others = (option(each) for each in _miscited(line.justification, entry.at - 1))
    wrong = [pair for pair in others if not pair[1].right][:_WRONG_CITATIONS]
    lines = entry.proof.with_line(entry.at, line._replace(justification=GAP, assumptions=""))
    return Question(
        entry.ask(f"Where does line {entry.at} come from?"),
        _shuffled(entry, (option(line.justification), *wrong)),
        drawn_lines(lines, entry.book),
        head=HEAD,
    )


def whether_paid(entry: Entry) -> Question:
    proof = entry.proof
    verdict = basis.judge(proof.text, entry.mat, Added.NONE, entry.table_system, book=entry.book)
    why = entry.prose(entry.keys["because"]) if verdict.sustained else verdict.reason
    options = [Option("Yes", why, verdict.sustained), Option("No", why, not verdict.sustained)]
    ask = entry.ask("Do the squares pay for this proof, just as they lie?")
    return Question(ask, options, mat_picture(entry.board(), proof.drawn()), "tiles", head=HEAD)
