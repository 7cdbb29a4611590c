"""What can be wrong with a line of a proof."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.refusals import Malformed
from validity.logic.rules import Rule

CITES_A_GAP = "A line cited here was deleted. Cite another in place of the ?."
"""The editor leaves a question mark where a deleted line was cited."""


class ErrorKind(StrEnum):
    SYNTAX = "syntax"
    NUMBERING = "numbering"
    RULE_NOT_ALLOWED = "rule-not-allowed"
    CITATION = "citation"
    FORM = "form"
    DISCHARGE = "discharge"
    RESTRICTION = "restriction"
    ANNOTATION = "annotation"


@dataclass(frozen=True, slots=True)
class ProofError:
    kind: ErrorKind
    line: int
    message: str
    rule: Rule | None = None


class Misstep(Exception):
    """Raised within the checker, which reports it as a ProofError."""

    def __init__(self, kind: ErrorKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class NotAFormula(Malformed):
    """`column` counts from 1 in the text as typed. It is 1 if the whole formula is at fault."""

    def __init__(self, message: str, column: int = 1) -> None:
        super().__init__(message)
        self.column = column


class TooDeep(NotAFormula):
    """Nested beyond the limit, though it may be well formed in every other way."""
