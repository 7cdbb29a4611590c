"""A proposal as its author wrote it, and a way to write each kind of step."""

from collections.abc import Sequence
from dataclasses import dataclass

from rigornomic.law.clerk import Declaration
from rigornomic.models.proposals import Step
from rigornomic.models.rules import Rule
from rigornomic.proposing.passages import swap_between

MAX_STEPS = 20
MAX_TITLE = 100
MAX_REASONING = 10_000


@dataclass(frozen=True)
class Draft:
    title: str
    steps: Sequence[Step]
    reasoning: str = ""


def enact(number: int, title: str, text: str, declaration: Declaration | None = None) -> Step:
    return Step(
        kind=Step.Kind.ENACT, number=number, title=title, text=text, declaration=_json(declaration)
    )


def amend(
    rule: Rule,
    text: str,
    declaration: Declaration | None = None,
    *,
    whole: bool = False,
    base: str | None = None,
) -> Step:
    """`text` is `base` as edited, and `base` is the prose that the author began from."""
    base = rule.prose if base is None else base
    step = Step(
        kind=Step.Kind.AMEND, rule=rule, base=base, text=text, declaration=_json(declaration)
    )
    if not whole and text != base:
        swap = swap_between(base, text)
        step.passage, step.replacement = swap.passage, swap.replacement
    return step


def rename(rule: Rule, number: int, title: str) -> Step:
    return Step(kind=Step.Kind.RENAME, rule=rule, number=number, title=title)


def transmute(rule: Rule, mutable: bool) -> Step:
    return Step(kind=Step.Kind.TRANSMUTE, rule=rule, mutable=mutable)


def stub(rule: Rule) -> Step:
    return Step(kind=Step.Kind.STUB, rule=rule)


def _json(declaration: Declaration | None) -> object:
    return None if declaration is None else declaration.to_json()
