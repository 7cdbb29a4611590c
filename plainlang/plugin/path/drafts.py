"""Tasks in which a statement is put together, and compared with the sign's norm."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from django.http import QueryDict

from games.engine.refusals import Malformed
from games.engine.wording import in_series
from games.play.puzzles import Judgement
from plainlang.display.answers import MEANINGS
from plainlang.logic.differences import Kind, difference
from plainlang.logic.form import read_norm
from plainlang.logic.meaning import meaning_of
from plainlang.logic.questions import Ultimate, judge_guess
from plainlang.logic.statements import Statement
from plainlang.logic.writing import to_words
from plainlang.plugin.path.cases import Switches
from plainlang.plugin.path.exercises import Exercise, Sign, Told, as_answer

TURNED_ROUND = (
    "Yours allows the same cases, so it counts here. In a game it would also need the same results."
)


def compared(sign: Sign, draft: Statement, why: str) -> tuple[bool, Told]:
    """Whether a draft decides each case as the sign does, with a case if it does not."""
    found = difference(sign.norm, draft)
    if found is None or found.kind is Kind.OTHER_RESULTS:
        lines = [why, TURNED_ROUND] if found else [why]
        return True, Told(sign, lines=lines, rules=[("", to_words(draft))])
    said = found.sentence(sign.name, "yours", sign.sentences, facts_listed=True)
    return False, Told(sign, found.shown_facts, [said])


@dataclass(frozen=True, kw_only=True)
class FillIn(Exercise):
    template = "plainlang/path/fill.html"
    frame: str
    """A statement in words, with each gap's choices in braces: `IF a {AND|OR} b, THEN c`."""

    @property
    def pieces(self) -> list[tuple[str, list[str]]]:
        """A gap has the name of its field, and its choices. The words between have no name."""
        pieces = enumerate(re.split("[{}]", self.frame), 1)
        return [("" if n % 2 else f"gap{n // 2}", x.split("|")) for n, x in pieces if x.strip(" ,")]

    @property
    def gaps(self) -> dict[str, list[str]]:
        return {name: choices for name, choices in self.pieces if name}

    def draft(self, chosen: Sequence[str]) -> Statement:
        choices = iter(chosen)
        return read_norm(re.sub("{.*?}", lambda gap: next(choices), self.frame))

    def judge(self, data: QueryDict) -> Judgement:
        chosen = {name: data.get(name, "") for name in self.gaps}
        if any(choice not in self.gaps[name] for name, choice in chosen.items()):
            raise Malformed("Tap one choice in each gap.")
        right, told = compared(self.sign, self.draft(list(chosen.values())), self.why)
        return Judgement(right, as_answer(**{name: [chosen[name]] for name in chosen}), told)

    def model(self) -> Mapping[str, Sequence[str]]:
        ways = product(*self.gaps.values())
        way = next(way for way in ways if difference(self.sign.norm, self.draft(way)) is None)
        return {name: [choice] for name, choice in zip(self.gaps, way, strict=True)}

    def hints(self) -> Sequence[str]:
        """The last gap is left to the player, with two choices."""
        hints: list[str] = []
        *given, (last,) = self.model().values()
        for number, (choice,) in enumerate(given, 1):
            words = re.sub(r"\b[a-z]\b", lambda x: f"“{self.sign.sentences[x[0]]}”", choice)
            hints.append(f"{'It also has' if hints else 'One answer has'} {words} in gap {number}.")
        if len(choices := [*self.gaps.values()][-1]) > 2:
            other = next(n for n, choice in enumerate(choices, 1) if choice != last)
            hints.append(f"You do not need choice {other}.")
        return hints


@dataclass(frozen=True, kw_only=True)
class Write(Exercise):
    template = "plainlang/path/write.html"
    draft: str = ""
    """A wrong statement to start from."""

    def start(self) -> Mapping[str, Sequence[str]]:
        return {"statement": [self.draft]}

    def judge(self, data: QueryDict) -> Judgement:
        if not (text := data.get("statement", "").strip()):
            raise Malformed("Your rule is empty. Build it by tapping, or type it.")
        # The builder writes a question mark for each place that is still empty.
        if "?" in text.rstrip("?") or text.endswith(" ?"):
            raise Malformed("Fill each empty place in your rule first.")
        draft = read_norm(text, self.sign.sentences)
        right, told = self.compare(draft)
        return Judgement(right, as_answer(statement=[to_words(draft)]), told)

    def compare(self, draft: Statement) -> tuple[bool, Told]:
        return compared(self.sign, draft, self.why)

    def model(self) -> Mapping[str, Sequence[str]]:
        return {"statement": [to_words(self.sign.norm)]}

    def hints(self) -> Sequence[str]:
        results = map(self.sign.quoted, sorted(meaning_of(self.sign.norm).results))
        shape = re.sub(r"\b[a-z]\b", "_", to_words(self.sign.norm))
        return [f"The rule leads to {in_series(list(results))}.", f"One answer goes: {shape}"]


@dataclass(frozen=True, kw_only=True)
class GuessTheNorm(Write, Switches):
    """The sign is hidden, and only its lamp can be tried. A guess is judged as at a table."""

    template = "plainlang/path/guess.html"
    button = "Guess"

    def compare(self, draft: Statement) -> tuple[bool, Told]:
        reply, found = judge_guess(self.sign.norm, draft), difference(self.sign.norm, draft)
        lines = [f"{reply}. {MEANINGS[reply]}"]
        if reply is Ultimate.CONGRATULATIONS or found is None:
            return True, Told(self.sign, lines=[*lines, self.why], rules=[("", to_words(draft))])
        lines += [found.sentence("the norm", "your guess", self.sign.sentences, facts_listed=True)]
        return False, Told(self.sign, found.shown_facts, lines[::-1])
