"""Works out a norm from the table's answers alone.

It classifies the letters, and then takes the results in order, asking what best divides its
hunches about each. If that leads to a wrong guess, it learns each result's conditions exactly. A
"no" may also mean that the conditions conflict, so if the guess is still wrong it checks each "no"
with a guess of one rule, which is LESS just when the norm entails it. Denied conditionals are last.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.engine.budget import Budget
from plainlang.logic.questions import Question, Ultimate, judge_guess
from plainlang.logic.statements import Statement
from plainlang.logic.writing import to_notation
from plainlang.search.denials import denials
from plainlang.search.evidence import Evidence, read_guess
from plainlang.search.exact import next_set
from plainlang.search.footholds import foothold
from plainlang.search.hunches import Earlier, dividing, hunches
from plainlang.search.roles import Roles
from plainlang.search.terms import (
    PLAIN,
    Terms,
    before,
    clashes,
    closure,
    either_sign,
    flipped,
    members,
    signed_in,
    statement_of,
    union,
)

_DRAWS = 1500
_DRAWS_IN_ALL = 4500
_QUICK_DRAWS = 40
_LIKELY = 0.85
_ENOUGH_DRAWS = 3
_GUESSES_CHECKED = 4


@dataclass(frozen=True)
class Lead:
    """The next thing to find out, as a question, a guess, or either."""

    question: Question | None = None
    guess: str | None = None
    final: bool = False
    """Whether the guess is meant to be the norm."""


class Learner:
    def __init__(
        self,
        letters: Sequence[str],
        evidence: Evidence,
        budget: Budget,
        *,
        shrewd: bool,
    ) -> None:
        """Only a `shrewd` learner asks about many letters at once, and follows its hunches."""
        self._evidence, self._budget, self._shrewd = evidence, budget, shrewd
        self._roles = Roles(letters, self._evidence)
        self._conditions, self._results = self._roles.likeliest
        known = self._evidence.rules
        self._rules = {result: known[result] for result in known if result & self._results}
        self._draws = min(_DRAWS, _DRAWS_IN_ALL // max(1, self._results.bit_count()))

    @cached_property
    def lead(self) -> Lead | None:
        """None when there is nothing left to try. Raises OverBudget."""
        if not self._roles.settled:
            return Lead(self._roles.question(singly=not self._shrewd))
        return next(filter(None, self._leads()), None)

    @property
    def sure(self) -> Statement | None:
        """The norm, if it has been found or there is only the guess left to make."""
        if self._evidence.norm or not self._roles.settled:
            return self._evidence.norm
        lead = self.lead
        return read_guess(lead.guess) if lead and lead.final and lead.guess else None

    @cached_property
    def belief(self) -> Statement | None:
        """The likeliest norm, however little is known."""
        if sure := self.sure:
            return sure
        earlier: Earlier = ()
        careful = self._roles.settled and self._shrewd
        for result in members(self._results):
            self._budget.check()
            left = self._hunches(result, earlier, self._draws if careful else _QUICK_DRAWS)
            earlier += ((result, left[0][0] if left else self._rules.get(result, ())),)
        return statement_of(dict(earlier), self._results) if earlier else None

    def long_shot(self) -> str | None:
        """The belief as a guess, if it has a chance."""
        lead = self.belief and self._proposal(self.belief)
        return lead.guess if lead else None

    def foothold(self, goals: int) -> Question | None:
        return foothold(self._conditions, self._results, goals, self._evidence)

    def _leads(self) -> Iterator[Lead | None]:
        results, denied = list(members(self._results)), self._conditions | flipped(self._results)
        if self._shrewd:
            yield self._by_hunches()
        for result in results:
            yield self._exactly(result, self._likely_signs(result))
        yield self._proposal(self._known())
        for result in results:
            yield self._exactly(result, self._conditions)
        yield self._proposal(self._known())
        if any(result not in self._rules for result in results):
            yield self._with_denials(denied)
        for result in results:
            yield self._exactly(result, self._conditions, by_guess=True)
        yield self._proposal(self._known())
        yield self._with_denials(denied)
        # A denial inside a denial turns the signs over again.
        yield self._with_denials(either_sign(denied))

    def _hunches(self, result: int, earlier: Earlier, draws: int) -> list[tuple[Terms, int]]:
        return hunches(self._conditions, self._results, result, earlier, self._evidence, draws)

    def _by_hunches(self) -> Lead | None:
        earlier: Earlier = ()
        for result in members(self._results):
            self._budget.check()
            left = self._hunches(result, earlier, self._draws)
            terms, count = left[0] if left else ((), 0)
            torn = count < _LIKELY * sum(count for _, count in left)
            if torn and (conditions := dividing(left, self._conditions, result, earlier)):
                return self._trial(conditions, result, by_guess=False)
            if count < _ENOUGH_DRAWS:
                if lead := self._exactly(result, self._likely_signs(result)):
                    return lead
                terms = self._needed(result)
            earlier += ((result, terms),)
        return self._proposal(statement_of(dict(earlier), self._results))

    def _likely_signs(self, result: int) -> int:
        """The conditions, less signs that this result is unlikely to need: each letter that is
        tried with both signs doubles the sets to ask about."""
        own = union(self._rules.get(result, ()))
        opposite = union(self._rules.get(flipped(result), ()))
        later = self._results & ~before(result) & ~either_sign(result)
        far = ~before(later & -later) & ~PLAIN if later else 0
        unlikely = flipped(own) | (opposite | far) & ~either_sign(own)
        unlikely &= ~own & flipped(self._conditions)
        return self._conditions & ~(unlikely & ~(flipped(unlikely) & PLAIN))

    def _exactly(self, result: int, among: int, *, by_guess: bool = False) -> Lead | None:
        evidence = self._evidence

        def known(conditions: int) -> bool:
            facts = closure(self._rules, conditions)
            return bool(facts & result) or clashes(facts)

        lacking = evidence.unentailed[result] + [
            each
            for each in evidence.unreached[result]
            if not each & either_sign(result)
            and not known(each)
            and (not by_guess or any(each & other == each for other in evidence.consistent))
        ]
        usable = among & ~either_sign(result)
        least = tuple(each for each in self._rules.get(result, ()) if not each & ~self._conditions)
        conditions = next_set(usable, least, lacking, known, self._budget, ~before(result))
        return self._trial(conditions, result, by_guess=by_guess) if conditions else None

    def _trial(self, conditions: int, result: int, *, by_guess: bool) -> Lead:
        question = Question(signed_in(conditions), signed_in(result), True, True)
        guess = to_notation(statement_of({result: (conditions,)}, self._results))
        return Lead(None if by_guess else question, guess)

    def _needed(self, result: int) -> Terms:
        """The result's known terms, less those that follow from the other rules."""
        terms = self._rules.get(result, ())
        others = {each: kept for each, kept in self._rules.items() if each != result}
        for term in self._rules.get(result, ()):
            self._budget.check()
            rest = tuple(each for each in terms if each != term)
            if closure({**others, result: rest}, term) & result:
                terms = rest
        return terms

    def _known(self, denied: Sequence[Statement] = ()) -> Statement:
        for result in self._rules:
            self._rules[result] = self._needed(result)
        return statement_of(self._rules, self._results, denied)

    def _with_denials(self, usable: int) -> Lead | None:
        found = denials(usable, self._results, self._evidence, self._budget)
        return Lead(guess=found) if isinstance(found, str) else self._proposal(self._known(found))

    def _proposal(self, norm: Statement) -> Lead | None:
        """None if it has been tried, or would have answered a recent guess otherwise."""
        text, guesses = to_notation(norm), self._evidence.guesses
        if text in guesses:
            return None
        for guess in list(guesses)[: -_GUESSES_CHECKED - 1 : -1]:
            self._budget.check()
            if _reply(norm, guess) is not guesses[guess]:
                return None
        return Lead(guess=text, final=True)


@lru_cache(maxsize=1024)
def _reply(norm: Statement, guess: str) -> Ultimate:
    return judge_guess(norm, read_guess(guess))
