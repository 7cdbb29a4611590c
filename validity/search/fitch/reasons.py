"""Says in a sentence or two why a hint's line is worth writing, in the book's own terms."""

from collections.abc import Sequence

from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.proofs import FitchLine
from validity.logic.fitch.rules import FitchRule

_R = FitchRule
# Each is filled with what the line cites, lines before subproofs.
_DERIVED = {
    _R.REITERATION: "Your aim here is {new}, which is on line {0}. Repeat it by {rule}.",
    _R.AND_I: "Join lines {0} and {1} by {rule}.",
    _R.AND_E: "Take {new} out of line {0} by {rule}.",
    _R.OR_I: "Line {0} is one side of {new}, which is all that {rule} needs.",
    _R.OR_E: "Both cases of line {0} lead to {new}, in {1} and in {2}, so {rule} gives it.",
    _R.IF_I: "The subproof {0} goes from the antecedent to the consequent, so {rule} gives {new}.",
    _R.IF_E: "Line {0} is a conditional and line {1} is its antecedent, so {rule} gives {new}.",
    _R.IFF_I: "The subproofs {0} and {1} go from each side to the other, so {rule} gives {new}.",
    _R.IFF_E: "Line {1} is one side of line {0}, so {rule} gives the other, {new}.",
    _R.NOT_I: "The subproof {0} ends in a contradiction, so {rule} denies its assumption: {new}.",
    _R.NOT_E: "Line {0} is the negation of line {1}, so {rule} gives {new}.",
    _R.INDIRECT: "The subproof {0} shows that denying {new} is contradictory, so {rule} gives it.",
    _R.EXPLOSION: "Anything follows from the contradiction on line {0}, so {rule} gives {new}.",
    _R.ALL_E: "Line {0} holds of everything, so {rule} gives {new}.",
    _R.ALL_I: "Line {0} holds of a thing about which nothing is assumed, so {rule} gives {new}.",
    _R.SOME_I: "Line {0} is an example, so {rule} gives {new}.",
    _R.SOME_E: "The subproof {1} ends without the name that it chose, so {rule} on line {0} "
    "gives {new}.",
    _R.ID_I: "Everything is itself, so {rule} gives {new}.",
    _R.ID_E: "Line {0} gives one thing two names, so {rule} turns line {1} into {new}.",
    _R.TOLLENS: "Line {1} denies the consequent of line {0}, so {rule} gives {new}.",
    _R.DOUBLE_NOT_E: "Two negations cancel, so {rule} turns line {0} into {new}.",
    _R.SYLLOGISM: "Line {1} denies one side of line {0}, so {rule} gives the other, {new}.",
    _R.MIDDLE: "The subproofs {0} and {1} reach {new} either way, so {rule} gives it.",
    _R.DE_MORGAN: "Move the negation of line {0} across its brackets by {rule}, for {new}.",
    _R.CONVERSION: "Move the negation of line {0} across its quantifier by {rule}, for {new}.",
}
_OTHER = "From the lines that it cites, {rule} gives {new}."
_ASSUME = "open a subproof with {new} and aim for {aim}."
_PURPOSES = {
    _R.IFF_I: "To prove {whole} by {rule}, go from each side to the other. So",
    _R.OR_E: "To use {source} by {rule}, take each case in turn. So",
    _R.SOME_E: "To use {source} by {rule}, give the thing a new name. So",
    _R.MIDDLE: "To prove {whole} by {rule}, take a sentence and then its negation. So",
}
_PURPOSE = "To prove {whole} by {rule},"


def why(line: FitchLine, proof: Sequence[FitchLine], book: FitchBook) -> str:
    """`proof` is the finished one, which has this line."""
    new = book.show(line.formula)
    if line.rule is not _R.ASSUMPTION:
        words = _DERIVED.get(line.rule, _OTHER)
        words = words.format(*line.citations, new=new, rule=book.rules[line.rule])
        return words + " That finishes the proof." * (line is proof[-1])
    shown = {each.number: each.formula for each in proof}
    later, last = next((e, last) for e in proof for first, last in e.spans if first == line.number)
    return f"{_PURPOSES.get(later.rule, _PURPOSE)} {_ASSUME}".format(
        new=new,
        aim=book.show(shown[last]),
        whole=book.show(later.formula),
        rule=book.rules[later.rule],
        source=later.lines and book.show(shown[later.lines[0]]),
    )
