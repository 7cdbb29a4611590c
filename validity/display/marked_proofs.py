"""A proof that was set as a problem, with each line marked for its own fault."""

from dataclasses import dataclass

from games.engine.wording import in_series
from validity.logic import exercises
from validity.logic.books import LEMMON
from validity.logic.drafts import LineReview
from validity.logic.errors import ErrorKind
from validity.logic.formulas import Formula, Sequent
from validity.logic.layouts import Layout, why_foreign
from validity.logic.rules import System
from validity.logic.textbook import Textbook

_MISTAKES = {
    ErrorKind.SYNTAX: "A line cannot be read",
    ErrorKind.NUMBERING: "Lines are misnumbered",
    ErrorKind.RULE_NOT_ALLOWED: "{rule}: the rule is not allowed",
    ErrorKind.CITATION: "{rule}: the lines cited cannot be used",
    ErrorKind.FORM: "{rule}: the step does not fit the rule",
    ErrorKind.DISCHARGE: "{rule}: an assumption is wrongly discharged",
    ErrorKind.RESTRICTION: "{rule}: the name is not arbitrary",
    ErrorKind.ANNOTATION: "The assumptions are listed wrongly",
}
_IN_SUBPROOFS = {ErrorKind.DISCHARGE: "{rule}: a subproof is misused"}


@dataclass(frozen=True, slots=True)
class MarkedProof:
    right: bool
    reason: str
    mistakes: list[str]
    lines: list[dict[str, str]]
    """Each line's `fault` and `note`."""


def mark_proof(text: str, goal: Sequent, system: System, book: Textbook = LEMMON) -> MarkedProof:
    """The checker gives the verdict, and the review only says where and why."""
    marked = exercises.mark(text, goal, system, book)
    reviews, rules = book.review(text, system, steps=True), book.rule_at(text)
    foreign = why_foreign(text, book.layout)
    if not marked.right and any(e.error and e.error.message == foreign for e in reviews):
        unmarked = [{"fault": "", "note": ""} for _ in reviews]
        return MarkedProof(False, foreign, [_MISTAKES[ErrorKind.SYNTAX]], unmarked)
    faults = {
        line: ("A premiss was not given", message)
        for line, message in exercises.not_given(text, goal, book).items()
    }
    labels = _MISTAKES | (_IN_SUBPROOFS if book.layout is Layout.NESTED else {})
    strays = {line.formula for line in reviews if line.number in faults}
    for error in filter(None, (line.error for line in reviews)):
        rule = rules.get(error.line) or (error.rule and book.name(error.rule))
        faults[error.line] = labels[error.kind].format(rule=rule), error.message
    if reviews and marked.bad_line and not faults:
        faults[marked.bad_line] = "A subproof is left open", marked.reason
    mistakes = [faults[line][0] for line in sorted(faults)]
    reason = marked.reason
    if faults:
        reason = f"Mend line{'s' * (len(faults) > 1)} {in_series(sorted(faults))}."
    written = [line for line in reviews if line.formula or line.error]
    allowed = strays.union(goal.premisses)
    if not marked.right and written and (ending := _wrong_ending(written[-1], goal, allowed, book)):
        mistakes.append(ending[0])
        if faults:
            reason += f" Also, {ending[1]}."
    lines = [{"fault": faults.get(e.number, ("", ""))[1], "note": e.note} for e in reviews]
    return MarkedProof(marked.right, reason, list(dict.fromkeys(mistakes)), lines)


def _wrong_ending(
    last: LineReview, goal: Sequent, allowed: set[Formula | None], book: Textbook
) -> tuple[str, str] | None:
    """The mistake, and the words for it."""
    if last.formula and last.formula != goal.conclusion:
        words = f"the last line must be {book.show(goal.conclusion)}"
        return "The conclusion is not reached", words
    if stray := [each for each in last.surely_assumed if each not in allowed]:
        words = f"the last line rests on {book.show(stray[0])}, which is not a given premiss"
        return "An assumption is not discharged", words
    return None
