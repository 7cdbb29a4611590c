"""VALIDITY's puzzles and exercises, as the practice pages see them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from secrets import randbits
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from games.background import search_pools
from games.engine.computer import Mark
from games.engine.refusals import Malformed
from games.play.problem_kinds import Desk
from games.play.puzzles import Drill, Judgement
from validity.display import hints
from validity.display.board import Board
from validity.display.editor import MAT_LETTERS, Editor
from validity.display.feedback import annotated, review_json
from validity.display.remarks import Finding, ShownMove, lone_board
from validity.display.worked_proofs import WorkedProof
from validity.engine import basis
from validity.engine.actions import Added, Move, Verdict
from validity.engine.lines import read_placement, write_placement
from validity.engine.mat import Placement
from validity.forms import read_board_form, read_proof
from validity.logic import exercises
from validity.logic.books import LEMMON, book_named
from validity.logic.formulas import Sequent
from validity.logic.notation import read_sequent, write_sequent
from validity.logic.rules import System, system
from validity.logic.subjects import subject_of
from validity.logic.textbook import Textbook
from validity.plugin.reports import ERRORS
from validity.search import coaching, puzzles
from validity.search.marks import Fact

_DERIVED = "derived"


@dataclass(frozen=True)
class Task:
    board: Board | None = None
    editor: Editor | None = None
    sequent: str = ""
    for_practice: bool = True
    options: Mapping[str, str] = field(default_factory=dict)
    """What a request for a hint must name."""
    derived: bool = False


@dataclass(frozen=True)
class ShownProof:
    text: str
    book: Textbook
    verdict: Verdict


@dataclass(frozen=True)
class ShownMark:
    move: ShownMove
    finding: Finding


def handed_in(data: QueryDict, rules: System, book: Textbook, checks_steps: bool) -> str:
    if not (text := read_proof(data)).strip():
        raise Malformed("Your proof is empty. Write its first line.")
    return annotated(text, rules, book=book) if checks_steps else text


def judged(text: str, book: Textbook, verdict: Verdict) -> Judgement:
    if verdict.error in ERRORS:
        mistake = ERRORS[verdict.error].name
    else:
        mistake = "A step is wrong" if verdict.bad_line else "It proves something else"
    shown = ShownProof(text, book, verdict)
    return Judgement(verdict.sustained, text, shown, "" if verdict.sustained else mistake)


@dataclass(frozen=True)
class _BookDrill(Drill):
    book: Textbook = LEMMON
    rules: str = ""

    @property
    def textbook(self) -> str:  # type: ignore[override]
        return self.book.slug

    def in_textbook(self, textbook: str, rules: str = "") -> Drill:
        drill = replace(self, book=book_named(textbook))
        first = next(iter(drill.rule_sets), "")
        return replace(drill, rules=rules if rules in drill.rule_sets else first)

    def _editor(
        self, text: str, rules: System, number: int, desk: Desk | None, **options: object
    ) -> Editor:
        book = self.book
        if desk:
            draft = desk.draft.get("proof", "")
            return Editor(draft, rules, desk.checks_steps, desk.url, desk.key, book=book)
        url = f"{reverse('validity:review_proof')}?{urlencode({**options, 'textbook': book.slug})}"
        # Browsers hold drafts whose keys name no book.
        key = f"{self.slug}-{number}-{book.slug}".removesuffix(f"-{LEMMON.slug}")
        return Editor(text, rules, True, url, key, book=book)

    def _review(self, rules: System, desk: Desk) -> Mapping[str, object]:
        text = read_proof(desk.draft)
        return review_json(text, rules, desk.checks_steps, foreign=None, book=self.book)


class _MatDrill(_BookDrill):
    game = "VALIDITY"
    kind: puzzles.Kind

    def make(self, request: HttpRequest, number: int) -> Any:
        arguments = (self.kind, self.level(number), randbits(32))
        return search_pools.compute_for(request, puzzles.make, *arguments).to_json()


class ProofDrill(_MatDrill):
    slug = "find-proof"
    title = "Find the proof"
    summary = "A basis is complete on the mat. Write the proof that its rows pay for."
    folder = "validity/practice/proof"
    kind = puzzles.Kind.PROOF

    def _system(self, game: int) -> System:
        return system(game, self.book.loose)

    def task(self, content: Any, number: int, last_answer: str, desk: Desk | None = None) -> Task:
        puzzle = puzzles.Puzzle.from_json(content)
        editor = self._editor(
            last_answer, self._system(puzzle.game), number, desk, game=puzzle.game
        )
        board = lone_board(puzzle.game, puzzle.mat, book=self.book)
        return Task(board, replace(editor, letters=MAT_LETTERS), for_practice=desk is None)

    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        return self._review(self._system(content["game"]), desk)

    def judge(self, content: Any, data: QueryDict, checks_steps: bool = True) -> Judgement:
        puzzle = puzzles.Puzzle.from_json(content)
        return self._judge(
            puzzle, handed_in(data, self._system(puzzle.game), self.book, checks_steps)
        )

    def solution(self, content: Any) -> Judgement:
        puzzle = puzzles.Puzzle.from_json(content)
        return self._judge(puzzle, puzzle.answer_in(self.book))

    def hints(self, request: HttpRequest, content: Any) -> list[str]:
        puzzle = puzzles.Puzzle.from_json(content)
        proof = WorkedProof(puzzle.answer_in(self.book), self._system(puzzle.game), self.book)
        return [*hints.toward_sequent(proof), *hints.toward_proof(proof)]

    def _judge(self, puzzle: puzzles.Puzzle, text: str) -> Judgement:
        rules = self._system(puzzle.game)
        return judged(
            text, self.book, basis.judge(text, puzzle.mat, Added.NONE, rules, book=self.book)
        )


class SafeMoveDrill(_MatDrill):
    slug = "safe-move"
    title = "Find the safe move"
    summary = "Most moves here would complete a basis or make one impossible. Find one that won't."
    folder = "validity/practice/move"
    kind = puzzles.Kind.SAFE_MOVE

    def task(self, content: Any, number: int, last_answer: str, desk: Desk | None = None) -> Task:
        puzzle = puzzles.Puzzle.from_json(content)
        return Task(
            lone_board(
                puzzle.game, puzzle.mat, picking=True, no_padding=puzzle.no_padding, book=self.book
            )
        )

    def judge(self, content: Any, data: QueryDict, checks_steps: bool = True) -> Judgement:
        move = read_board_form(1, data)
        if not isinstance(move, Move):
            raise Malformed("Pick a square, and then a place for it.")
        return self._judge(puzzles.Puzzle.from_json(content), move.placement)

    def solution(self, content: Any) -> Judgement:
        puzzle = puzzles.Puzzle.from_json(content)
        return self._judge(puzzle, read_placement(puzzle.answer))

    def hints(self, request: HttpRequest, content: Any) -> list[str]:
        puzzle = puzzles.Puzzle.from_json(content)
        move = read_placement(puzzle.answer)
        rules = system(puzzle.game, loose=self.book.loose, no_padding=puzzle.no_padding)
        kept = WorkedProof(puzzle.judge_move(move, self.book).evidence, rules, self.book)
        return [*hints.toward_safety(kept), *hints.toward_move(move, self.book)]

    def _judge(self, puzzle: puzzles.Puzzle, move: Placement) -> Judgement:
        try:
            found = puzzle.judge_move(move, self.book)
        except KeyError:
            raise Malformed("That square cannot lie that way in this puzzle.") from None
        shown = ShownMark(
            ShownMove(puzzle.game, puzzle.mat, move, self.book),
            Finding(found.mark, found.kind, found.evidence, self.book),
        )
        if found.mark is Mark.SAFE:
            return Judgement(True, write_placement(move), shown)
        does = "makes a basis impossible" if found.kind == Fact.IMPOSSIBLE else "completes a basis"
        return Judgement(False, write_placement(move), shown, f"The move {does}")


class ExerciseDrill(_BookDrill):
    slug = "exercise"
    title = "Prove the sequent"
    summary = "Write a proof from given premisses, with a hint whenever you want one."
    folder = "validity/practice/exercise"
    count = len(exercises.SEQUENTS)

    @property
    def game(self) -> str:  # type: ignore[override]
        return self.book.title

    @property
    def rule_sets(self) -> Mapping[str, str]:
        choice = {"basic": "Basic rules", _DERIVED: "Derived rules too"}
        return choice if self.book.derived_rules() else {}

    @property
    def _system(self) -> System:
        return self.book.exercise_system(self.rules)

    def _sequent(self, content: Any) -> Sequent:
        return self.book.adopt(read_sequent(content["sequent"]))

    def make(self, request: HttpRequest, number: int) -> Any:
        sequent = exercises.SEQUENTS[number - 1]
        proof = search_pools.compute_for(request, coaching.model_proof, sequent, exercises.SYSTEM)
        return {"sequent": write_sequent(sequent), "proof": proof}

    def with_answer(self, request: HttpRequest, content: Any) -> Any:
        if self._judge(content, content["proof"]).right:
            return content
        asked = (self._sequent(content), self._system, self.book)
        return {**content, "proof": search_pools.compute_for(request, coaching.model_proof, *asked)}

    def task(self, content: Any, number: int, last_answer: str, desk: Desk | None = None) -> Task:
        options = {"textbook": self.textbook, "exercise": "on"}
        if derived := self.rules == _DERIVED:
            options[_DERIVED] = "on"
        editor = self._editor(last_answer, self._system, number, desk, **options)
        sequent = self.book.show_sequent(self._sequent(content))
        # A few exercises have a letter or a name that the usual keypad lacks.
        lacking = sorted(set(re.findall("[A-UW-Za-uw-z]", sequent)) - set(editor.letter_keys))
        editor = replace(editor, letters=editor.letters + "".join(lacking))
        return Task(None, editor, sequent, desk is None, options, derived)

    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        return self._review(self._system, desk)

    def judge(self, content: Any, data: QueryDict, checks_steps: bool = True) -> Judgement:
        return self._judge(content, handed_in(data, self._system, self.book, checks_steps))

    def solution(self, content: Any) -> Judgement:
        return self._judge(content, content["proof"])

    def subject(self, content: Any) -> str:
        return subject_of(read_sequent(content["sequent"]))

    def _judge(self, content: Any, text: str) -> Judgement:
        marked = exercises.mark(text, self._sequent(content), self._system, self.book)
        return judged(
            text, self.book, Verdict(marked.right, marked.reason, bad_line=marked.bad_line)
        )


DRILLS = (ExerciseDrill(), ProofDrill(), SafeMoveDrill())
