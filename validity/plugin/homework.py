"""VALIDITY against the computer, as a problem in an assignment."""

from collections.abc import Mapping
from typing import Any

from games.engine.refusals import Refusal
from games.play.problem_kinds import Flaw, Option, Written
from games.play.problem_text import number
from games.play.table_game import HomeworkRules
from validity.display.wording import word_practise
from validity.engine.state import State
from validity.logic.books import book_named
from validity.logic.rules import Rule, system
from validity.logic.textbook import Textbook
from validity.models import GAMES, Setup
from validity.search.premiss_deals import check_practise

NUMBERS = range(min(GAMES), max(GAMES) + 1)


def _to_practise(text: str, game: int, book: Textbook) -> list[Rule]:
    listed = (
        book.namesakes(book.exercise_system(text, Rule.UE in system(game).rules)) if text else ()
    )
    named = {Rule.SI if rule is Rule.TI else rule for rule in listed if rule is not Rule.A}
    rules: list[Rule] = [rule for rule in Rule if rule in named]
    check_practise(game, rules, book)
    return rules


class ValidityHomework(HomeworkRules[State]):
    options = (
        Option(
            "Game",
            "For VALIDITY: which of the eight games. Left empty, it is 2.",
            [*map(str, NUMBERS)],
        ),
        Option(
            "Rules",
            "For VALIDITY: rules to practise, by your book's names. Each deal needs one of them.",
        ),
    )
    what_never_counts = "play for a hollow draw"

    def read(self, written: Written, textbook: str) -> dict[str, Any]:
        book = book_named(textbook)
        game = number(written, "Game", NUMBERS, default=Setup().game)
        try:
            rules = _to_practise(written.option("Rules"), game, book)
        except Refusal as refusal:
            raise Flaw(str(refusal), "Rules") from None
        practise = [rule.value for rule in rules]
        deal = Setup.Deal.PREMISSES.value
        return {"game": game, "deal": deal, "practise": practise, "textbook": book.slug}

    def describe(self, setup: Mapping[str, Any]) -> list[str]:
        chosen = Setup(**setup)
        return [chosen.game_name, *word_practise(chosen.named_rules, chosen.book)]

    def turns(self, state: State, seat: int) -> int:
        return sum(move.seat == seat for move in state.moves)
