"""Tasks in which facts are switched on and off to make a case."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.http import QueryDict

from games.engine.refusals import Malformed
from games.play.puzzles import Judgement
from plainlang.logic.exploring import truth
from plainlang.logic.inquiry import Case, case_of, signed_of
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import Signed, Statement
from plainlang.logic.writing import to_words
from plainlang.plugin.path.exercises import Exercise, Told, as_answer


def subsets(letters: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The smallest first."""
    for size in range(len(letters) + 1):
        yield from combinations(letters, size)


@dataclass(frozen=True, kw_only=True)
class Switches(Exercise):
    result: Signed | None = None
    """With one, the question is whether a rule gives it. Without, whether the rule is kept."""
    fixed: tuple[Signed, ...] = ()
    on: str = ""
    """The letters that are on at the start."""
    lamp: bool = False
    """It shows at each tap whether the result follows."""
    diagram: bool = False
    """The norm's diagram is shown, and lit at each tap."""

    @property
    def facts(self) -> list[str]:
        results = meaning_of(self.sign.norm).results if self.result else ()
        return [x for x in self.sign.sentences if all(x != each.letter for each in results)]

    @property
    def settled(self) -> Case:
        return case_of(self.fixed)

    @property
    def free(self) -> list[str]:
        return [letter for letter in self.facts if letter not in self.settled]

    @property
    def lit_by(self) -> str:
        """For the page's lamp: each setting of the free switches that gives the result."""
        lit = (on for on in subsets(self.free) if self.passes(self.sign.norm, self.case(on)))
        return " ".join("".join(on) or "-" for on in lit)

    @property
    def fixed_on(self) -> list[str]:
        return [letter for letter, negated in self.fixed if not negated]

    @property
    def prize(self) -> str:
        return self.sign.sentences[self.result.letter] if self.result else ""

    def case(self, on: Sequence[str]) -> Case:
        return {letter: self.settled.get(letter, letter in on) for letter in self.facts}

    def passes(self, norm: Statement, case: Case) -> bool:
        if self.result:
            return meaning_of(norm).reaches(signed_of(case), [self.result])
        return bool(truth(norm, case))

    def outcome(self, norm: Statement, case: Case) -> str:
        """It follows the rule's name in a sentence."""
        passes = self.passes(norm, case)
        if self.result is None:
            return "is kept" if passes else "is broken"
        return f"{'says that' if passes else 'does not say that'} {self.sign.quoted(self.result)}"

    def start(self) -> Mapping[str, Sequence[str]]:
        return {"on": list(self.on)}


@dataclass(frozen=True, kw_only=True)
class CaseTask(Switches):
    template = "plainlang/path/case.html"

    @abstractmethod
    def objection(self, on: Sequence[str]) -> str:
        """What is wrong with this setting, if anything."""

    @abstractmethod
    def rules(self, case: Case) -> list[tuple[str, str]]:
        """As `Told.rules`."""

    def judge(self, data: QueryDict) -> Judgement:
        if not set(data.getlist("on")) <= {"", *self.free}:
            raise Malformed("That is not one of the switches. Reload the page and try again.")
        on = [letter for letter in self.free if letter in data.getlist("on")]
        objection, case = self.objection(on), self.case(on)
        told = Told(self.sign, lines=[objection or self.why], rules=self.rules(case), marks=case)
        return Judgement(not objection, as_answer(on=on or [""]), told)

    def model(self) -> Mapping[str, Sequence[str]]:
        return {"on": next(on for on in subsets(self.free) if not self.objection(on))}

    def hints(self) -> Sequence[str]:
        """They all describe the one answer, and leave its last switch unsaid."""
        on = self.model()["on"]
        changed = sorted(self.free, key=lambda letter: (letter in on) != (letter in self.on))
        hints: list[str] = []
        for letter in changed[:-1]:
            lead = "It also has" if hints else "One answer has"
            state = "Yes" if letter in on else "No"
            hints.append(f"{lead} “{self.sign.sentences[letter]}” on {state}.")
        return hints


@dataclass(frozen=True, kw_only=True)
class MakeACase(CaseTask):
    """Get the result or miss it; or, with no result, keep the rule or break it."""

    wanted: bool
    fewest: bool = False

    def objection(self, on: Sequence[str]) -> str:
        norm, name = self.sign.norm, self.sign.name
        if self.passes(norm, self.case(on)) != self.wanted:
            return f"In your case, {name} {self.outcome(norm, self.case(on))}."
        if self.fewest and any(
            len(other) < len(on) and self.passes(norm, self.case(other)) == self.wanted
            for other in subsets(self.free)
        ):
            return "That works, but you can do it with fewer switches on."
        return ""

    def rules(self, case: Case) -> list[tuple[str, str]]:
        return [("", to_words(self.sign.norm))]


@dataclass(frozen=True, kw_only=True)
class TellApart(CaseTask):
    """Find a case that the sign's norm and a rival decide differently."""

    rival: Statement
    names: Sequence[str]
    """Of the norm, and of the rival. Each begins a sentence."""

    @property
    def readings(self) -> list[tuple[str, Statement]]:
        return list(zip(self.names, (self.sign.norm, self.rival), strict=True))

    def objection(self, on: Sequence[str]) -> str:
        case = self.case(on)
        if self.passes(self.sign.norm, case) == self.passes(self.rival, case):
            return "They agree about your case."
        return ""

    def rules(self, case: Case) -> list[tuple[str, str]]:
        return [
            (f"{name} {self.outcome(norm, case)}.", to_words(norm)) for name, norm in self.readings
        ]
