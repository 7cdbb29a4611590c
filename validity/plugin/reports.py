"""VALIDITY as a course's reports see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Table
from games.play.reporter import Facet, Reporter, Showing, Wording
from validity.display.rule_reference import REFERENCE
from validity.engine.actions import Fault, HandIn
from validity.engine.lines import read_action
from validity.logic.errors import ErrorKind
from validity.logic.proofs import Columns, split_proof
from validity.models import Event

ERRORS: dict[str, Wording] = {
    ErrorKind.SYNTAX: Wording(
        "A line cannot be read", "Its formula is ill formed, or its number or rule is missing."
    ),
    ErrorKind.NUMBERING: Wording("Lines are misnumbered", "They must run in order from 1."),
    ErrorKind.RULE_NOT_ALLOWED: Wording(
        "The rule is not in this game", "Each of the eight games allows only some rules."
    ),
    ErrorKind.CITATION: Wording(
        "The lines cited cannot be used", "Their number or order is wrong, or one is not earlier."
    ),
    ErrorKind.FORM: Wording(
        "The step does not fit its rule", "The rule does not give this line from the lines cited."
    ),
    ErrorKind.DISCHARGE: Wording(
        "An assumption is wrongly discharged",
        "The line given up is not an assumption, or the result does not rest on it.",
    ),
    ErrorKind.RESTRICTION: Wording(
        "A name is not arbitrary", "The step breaks a quantifier rule's restriction on names."
    ),
    ErrorKind.ANNOTATION: Wording(
        "The assumptions are listed wrongly",
        "The numbers on the left are not those that the line rests on.",
    ),
    Fault.NO_PAID_RULE: Wording(
        "Only free rules are used", "The proof is correct, but uses no rule that squares name."
    ),
    Fault.PREMISS_RESTATED: Wording(
        "The conclusion restates a premiss", "The proof is correct, but shows nothing new."
    ),
    Fault.BORROWED_TWICE: Wording(
        "TI or SI is used more than once", "The proof is correct, but may borrow only one result."
    ),
    Fault.PADDED: Wording(
        "A step is padding", "The proof is correct, but a step only leads back to an earlier line."
    ),
    Fault.UNUSED_ROW: Wording(
        "A Necessary row is not used", "The proof is correct, but must use every Necessary row."
    ),
    Fault.MISSING_SQUARE: Wording(
        "A square is not available", "The proof is correct, but needs a square that is not left."
    ),
    Fault.TOO_MANY_ADDED: Wording(
        "Too many squares are added", "The proof is correct, but the mat is further from it."
    ),
    Fault.TOO_FEW_ADDED: Wording(
        "The basis is already complete", "The proof is correct, but had to lack just one square."
    ),
    Fault.UNFINISHABLE_ROW: Wording(
        "An unused row cannot be finished",
        "The proof is correct, but leaves too few squares to finish a Possible row.",
    ),
    Fault.NO_PAIRING: Wording(
        "The mat cannot pay for the proof",
        "The proof is correct, but the rows do not match its premisses and rules.",
    ),
}
RULES: dict[str, Wording] = {
    entry.rule: Wording(f"{entry.label}: {entry.name}", entry.use) for entry in REFERENCE
}


@dataclass(frozen=True)
class FailedProof:
    lines: list[Columns]
    bad_line: int | None
    reason: str


class ValidityReporter(Reporter):
    work = "proofs"

    def showings(self, tables: QuerySet[Table]) -> Iterator[tuple[int, int, Showing]]:
        judged = Event.objects.filter(room__table__in=tables, sustained__isnull=False).order_by()
        for room, seat, held, error in judged.values_list("room", "seat", "sustained", "error"):
            if error == Fault.NO_PROOF:
                yield room, seat, Showing.PASSED
            else:
                yield room, seat, Showing.SUSTAINED if held else Showing.FAILED

    def facets(self) -> list[Facet]:
        failed = Event.objects.filter(sustained=False)
        return [
            Facet("Why proofs failed", failed, "error", ERRORS),
            Facet("The rule on the first bad line", failed, "rule", RULES),
        ]

    def example(self, event: Event) -> FailedProof:
        proof = read_action(event.action)
        assert isinstance(proof, HandIn)
        return FailedProof(split_proof(proof.text), event.bad_line, event.reason)
