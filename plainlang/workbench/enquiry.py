"""The readings of a piece of work, and where its answers have left them."""

from dataclasses import dataclass
from functools import lru_cache

from games.engine.refusals import Refusal
from plainlang.logic.ambiguities import Question, next_question
from plainlang.logic.drafts import Span
from plainlang.logic.form import read_norm
from plainlang.logic.marking import TracedDraft
from plainlang.logic.readings import Readings, readings_of
from plainlang.logic.statements import Statement
from plainlang.logic.tokens import Unreadable
from plainlang.workbench.work import Work


@dataclass(frozen=True)
class Enquiry:
    draft: TracedDraft | None = None
    readings: Readings | None = None
    problem: str = ""
    """Why there are no readings."""
    at_fault: tuple[Span, ...] = ()
    """In the provision."""
    remaining: tuple[int, ...] = ()
    asked: int = 0
    question: Question | None = None

    @property
    def all(self) -> tuple[Statement, ...]:
        return self.readings.all if self.readings else ()


@lru_cache(maxsize=64)
def _readings(draft: str, both_ways: bool) -> Readings:
    return readings_of(draft, unless_both_ways=both_ways)


@lru_cache(maxsize=512)
def _question(draft: str, both_ways: bool, remaining: tuple[int, ...]) -> Question | None:
    return next_question(_readings(draft, both_ways), remaining)


def enquire(work: Work, asking: bool = True) -> Enquiry:
    draft = None
    try:
        draft = work.marking.draft
        readings = _readings(draft.text, work.doubts_unless)
        remaining, asked = tuple(range(len(readings.all))), 0
        while asking and (question := _question(draft.text, work.doubts_unless, remaining)):
            if asked == len(work.answers) or work.answers[asked] not in range(
                len(question.answers)
            ):
                return Enquiry(draft, readings, remaining=remaining, asked=asked, question=question)
            remaining = question.answers[work.answers[asked]].keeps
            asked += 1
    except Unreadable as fault:
        place = draft.in_prose([(fault.position, fault.position + 1)]) if draft else []
        return Enquiry(draft, problem=fault.reason, at_fault=tuple(place))
    except Refusal as refusal:
        return Enquiry(draft, problem=str(refusal))
    return Enquiry(draft, readings, remaining=remaining, asked=asked)


def statement_in(work: Work, notation: str) -> Statement | None:
    try:
        return read_norm(notation, work.marking.sentences)
    except Refusal:
        return None


def kept_by(work: Work) -> list[Statement]:
    return [tree for each in work.kept if (tree := statement_in(work, each))]


def redrafted(work: Work, enquiry: Enquiry) -> Statement | None:
    """The reading that was asked for, or else the only one left, or else the last one kept."""
    left = [enquiry.all[at] for at in enquiry.remaining] if len(enquiry.remaining) == 1 else []
    others = [*left, *kept_by(work)[::-1]]
    return statement_in(work, work.shown) or (others[0] if others else None)
