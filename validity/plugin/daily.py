"""VALIDITY's daily puzzle: prove a sequent in as few lines as the computer."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from games.play.daily_puzzles import AnsweredDaily
from games.play.problem_kinds import Compute, Desk, Verdict
from validity.display.editor import Editor
from validity.logic import exercises
from validity.logic.books import BOOKS, LEMMON
from validity.logic.formulas import Sequent
from validity.logic.rules import Rule, System
from validity.logic.subjects import subject_of
from validity.logic.textbook import Textbook
from validity.plugin.problems.proving import Prove
from validity.plugin.problems.textbooks import Goal, goal_of
from validity.search import coaching
from validity.search.premiss_deals import patterns

LINES = range(5, 11)
"""A few minutes' work on a phone."""
_GAMES_WITHOUT_SI = (1, 2, 3)
_AS_EXERCISE = str.maketrans("xyzw|", "PQRS\n")


@cache
def _pool() -> Mapping[str, tuple[Sequent, str]]:
    """From the deals of set premisses, since Practice shows the answers to the catalogue's."""
    found: dict[str, tuple[Sequent, str]] = {}
    for pattern in (each for game in _GAMES_WITHOUT_SI for each in patterns(game)):
        proof = pattern.proof.replace(" | ", "|").translate(_AS_EXERCISE)
        if set(proof).isdisjoint("FGH"):
            report = LEMMON.check(proof, exercises.SYSTEM)
            if report.sequent and len(report.lines) in LINES:
                found.setdefault(subject_of(report.sequent), (report.sequent, proof))
    return found


def _system(book: Textbook) -> System:
    """The basic rules, less those that would only crowd the keypad."""
    idle = {book.name(rule) for rule in (Rule.UE, Rule.UI, Rule.EI, Rule.EE, Rule.ID_I, Rule.ID_E)}
    rules = (name for name in book.allowed(book.exercise_system()) if name not in idle)
    return book.exercise_system(", ".join(rules))


class _ProveToday(Prove):
    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        """The editor would announce that the premisses alone prove the last of them."""
        said, goal = super().review(content, desk), goal_of(content)
        if not (said["lines"] and said["verdict"]):
            return said
        right = self.judge(content, desk.draft).verdict is Verdict.RIGHT
        news = "You have reached the goal. Hand it in, or make it shorter."
        wanted = (
            f"Every step is right so far. The goal is {goal.book.show(goal.sequent.conclusion)}."
        )
        return {**said, "verdict": news if right else wanted}


@dataclass(frozen=True)
class Task:
    given: list[str]
    goal: str
    editor: Editor


class DailyProof(AnsweredDaily):
    """Its content has a problem, a proof and a par for each book, whose rules differ in length."""

    game = "validity"
    title = "The short proof"
    summary = "Get from what you are given to the goal, in as few lines as you can."
    scoring = "Each line counts 1. So does each hint, and each wrong proof that you hand in."
    step, miss = "line", ("wrong proof", "wrong proofs")
    kind = _ProveToday()
    field = "proof"

    def pool(self) -> Collection[str]:
        return _pool().keys()

    def make(self, subject: str, compute: Compute) -> Any:
        sequent, known = _pool()[subject]
        content = {}
        for slug, book in BOOKS.items():
            goal = Goal(book, book.adopt(sequent), _system(book))
            proofs = [compute(coaching.model_proof, goal.sequent, goal.system, book)]
            proofs += [known] if book is LEMMON else []
            par, proof = min((self.steps(each, slug), each) for each in proofs)
            content[slug] = {"problem": goal.stored(), "proof": proof, "par": par}
        return content

    def par(self, content: Any, textbook: str) -> int:
        return int(content[textbook]["par"])

    def problem(self, content: Any, textbook: str) -> Any:
        return content[textbook]["problem"]

    def task(self, problem: Any, desk: Desk) -> Task:
        goal = goal_of(problem)
        book, text = goal.book, desk.draft.get(self.field, "")
        given = list(map(book.show, goal.sequent.premisses))
        # Or the first key would be typed into the last premiss.
        waits = 0 if given and len(text.splitlines()) == len(given) else None
        editor = Editor(
            text, goal.system, desk.checks_steps, desk.url, desk.key, "PQRS", book, waits
        )
        return Task(given, book.show(goal.sequent.conclusion), editor)

    def model(self, content: Any, textbook: str) -> str:
        return str(content[textbook]["proof"])

    def opening(self, content: Any, textbook: str) -> str:
        """The premisses, with which every such proof begins."""
        given = len(self.problem(content, textbook)["premisses"])
        lines = self.model(content, textbook).splitlines()[:given]
        return "\n".join(lines).replace("<->", "↔").replace("->", "→")

    def steps(self, answer: str, textbook: str) -> int:
        book = BOOKS[textbook]
        lines = book.review(answer, book.exercise_system(), steps=False)
        return sum(line.formula is not None for line in lines)
