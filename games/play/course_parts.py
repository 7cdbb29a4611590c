"""What other apps add to a course: parts of its grade, tabs, links, and its next term."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from games.models import Course, Hour, Person, Section, Student


class Item(NamedTuple):
    """A line of a part's arithmetic, such as one assignment."""

    label: str
    earned: Decimal
    possible: Decimal
    note: str = ""


class GradePart(ABC):
    """One student's share of it is what their items earned, over what they could have."""

    slug: str
    title: str
    title_is_a_name = False
    """So it keeps its capital inside a phrase."""
    explanation: str
    """How it is worked out, in a sentence or two."""

    @abstractmethod
    def items(self, course: Course, students: Sequence[Student]) -> Mapping[int, Sequence[Item]]:
        """What counts so far, by student, in a fixed number of queries."""


@dataclass(frozen=True)
class LinkTarget:
    key: str
    """A kind, and perhaps a hyphen and a number. Learning systems store it, so it never changes."""
    title: str
    student_url: str
    """Empty while students cannot see it."""
    staff_url: str
    note: str = ""
    """For whoever chooses it."""


@dataclass(frozen=True)
class CourseTab:
    """One more page for a course's staff."""

    label: str
    route: str
    """It takes the course's id."""
    under_more: bool = True
    """Whether a phone keeps it behind More."""
    is_shown: Callable[[Course, Person], bool] | None = None
    """For a tab that most courses have no use for."""


class WayIn(NamedTuple):
    """How a course's students come in, where that is not by slips."""

    how: str
    action: str
    """What fills the class list, in place of importing a file."""
    url: str


@dataclass(frozen=True)
class NewTerm:
    """A course that is being copied. The maps lead from the old rows' keys to the new rows."""

    old: Course
    new: Course
    shift: timedelta
    sections: Mapping[int, Section]
    hours: Mapping[int, Hour]

    def moved(self, moment: datetime | None) -> datetime | None:
        """The same time on the clock, whatever the clocks have done meanwhile."""
        if moment is None:
            return None
        return (moment.astimezone(self.old.zone) + self.shift).replace(tzinfo=self.new.zone)
