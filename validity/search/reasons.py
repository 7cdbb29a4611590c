"""Says in a sentence or two why a hint's line is worth writing."""

from collections.abc import Sequence

from validity.logic.formulas import Not
from validity.logic.kernel import STEPS
from validity.logic.notation import show
from validity.logic.proofs import Line
from validity.logic.rules import Rule
from validity.search.derivations import Derivation

# Each is filled with the numbers of the lines cited, and the new formula.
_DERIVED = {
    Rule.MPP: "Line {0} is a conditional and line {1} is its antecedent, so MPP gives {new}.",
    Rule.MTT: "Line {1} denies the consequent of line {0}, so MTT gives {new}.",
    Rule.DN: "Two negations cancel, so DN turns line {0} into {new}.",
    Rule.CP: "Line {1} holds if line {0} does, so CP gives {new} and discharges line {0}.",
    Rule.AND_I: "Join lines {0} and {1} by &I.",
    Rule.AND_E: "Take {new} out of line {0} by &E.",
    Rule.OR_I: "Line {0} is one side of {new}, which is all that vI needs.",
    Rule.OR_E: "Both cases of line {0} lead to {new}, so vE discharges lines {1} and {3}.",
    Rule.RAA: "Line {1} is a contradiction, so RAA denies the assumption on line {0}.",
    Rule.UE: "Line {0} holds of everything, so UE gives {new}.",
    Rule.UI: "Line {0} holds of a thing about which nothing is assumed, so UI gives {new}.",
    Rule.EI: "Line {0} is an example, so EI gives {new}.",
    Rule.EE: "Line {2} does not depend on the name chosen on line {1}, so EE discharges that line.",
    Rule.ID_I: "Everything is itself, so =I gives {new}.",
    Rule.ID_E: "Line {0} gives one thing two names, so =E turns line {1} into {new}.",
    Rule.DF: "A biconditional is two conditionals, so Df.↔ turns line {0} into {new}.",
}
_DOUBLED = "DN may put two negations before any formula, so it turns line {0} into {new}."
_ASSUMED = {
    Rule.CP: "To prove {whole} by CP, assume {new} and aim for {aim}.",
    Rule.RAA: "To prove {whole} by RAA, assume {new} and aim for a contradiction.",
    Rule.OR_E: "To use {source} by vE, take each case in turn. Assume {new} and aim for {aim}.",
    Rule.EE: "To use {source} by EE, give the thing a new name. Assume {new} and aim for {aim}.",
}


def why(step: Derivation, line: Line, remaining: Sequence[Derivation], is_premiss: bool) -> str:
    new = show(step.formula)
    if is_premiss:
        return f"Write down the premiss {new} as an assumption."
    if step.rule is not Rule.A:
        ending = " That finishes the proof." if len(remaining) == 1 else ""
        doubles = step.rule is Rule.DN and step.formula == Not(Not(step.cited[0].formula))
        return (_DOUBLED if doubles else _DERIVED[step.rule]).format(*line.cited, new=new) + ending
    return next(
        _ASSUMED[later.rule].format(
            new=new,
            whole=show(later.formula),
            source=show(later.cited[0].formula),
            aim=show(later.cited[place + 1].formula),
        )
        for later in remaining
        for place in STEPS[later.rule].discharges
        if later.cited[place] is step
    )
