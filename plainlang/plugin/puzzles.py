"""PLAIN LANGUAGE's puzzles, as the practice pages see them."""

from dataclasses import dataclass
from secrets import randbits
from typing import Any

from django.http import HttpRequest, QueryDict

from games.background import search_pools
from games.engine.refusals import Malformed
from games.play.problem_kinds import Desk
from games.play.puzzles import Drill, Judgement
from plainlang.display.board import Board
from plainlang.display.choices import PlayOptions, play_options
from plainlang.display.hints import ok_move_hints
from plainlang.engine.actions import Play
from plainlang.engine.lines import write_move
from plainlang.engine.mat import Move
from plainlang.engine.matches import Difficulty
from plainlang.engine.state import State
from plainlang.forms.board import read_board_form
from plainlang.logic.statements import Sentences, Statement
from plainlang.plugin.reports import ERRORS
from plainlang.search import puzzles


@dataclass(frozen=True)
class Task:
    norm: Statement
    board: Board
    options: PlayOptions


@dataclass(frozen=True)
class Shown:
    move: Move
    sentences: Sentences
    reason: str


def _sentences(content: Any) -> Sentences:
    """A made-up norm has only letters. One on the path has sentences too."""
    return content.get("sentences") or dict.fromkeys(content["letters"], "")


def _judged(content: Any, move: Move) -> Judgement:
    puzzle = puzzles.Puzzle.from_json(content)
    if objection := puzzle.mat.objection(move):
        raise Malformed(objection)
    verdict = puzzles.judge(puzzle, move)
    shown = Shown(move, _sentences(content), verdict.reason)
    mistake = ERRORS[verdict.error].name if verdict.error else ""
    return Judgement(verdict.sustained, write_move(move), shown, mistake)


class OkMoveDrill(Drill):
    slug = "ok-move"
    title = "Find the OK move"
    game = "PLAIN LANGUAGE"
    summary = "With the norm in view, make a play that keeps a solution possible, but not too near."
    folder = "plainlang/practice"

    def make(self, request: HttpRequest, number: int) -> Any:
        return search_pools.compute_for(
            request, puzzles.make, self.level(number), randbits(32)
        ).to_json()

    def task(self, content: Any, number: int, last_answer: str, desk: Desk | None = None) -> Task:
        puzzle = puzzles.Puzzle.from_json(content)
        sentences = _sentences(content)
        state = State(self.title, sentences, Difficulty.BEGINNER, None, 2, (puzzle.mat,))
        return Task(puzzle.norm, Board(state, None, {}), play_options(puzzle.mat, sentences))

    def judge(self, content: Any, data: QueryDict, checks_steps: bool = True) -> Judgement:
        play = read_board_form(1, data)
        if not isinstance(play, Play):
            raise Malformed("Tap a sentence, and then a place for it.")
        return _judged(content, play.move)

    def hints(self, request: HttpRequest, content: Any) -> list[str]:
        return ok_move_hints(puzzles.Puzzle.from_json(content))

    def solution(self, content: Any) -> Judgement:
        puzzle = puzzles.Puzzle.from_json(content)
        return _judged(content, puzzles.answers(puzzle)[0])
