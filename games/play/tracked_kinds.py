"""A kind of problem whose work is done and recorded elsewhere on the site."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from games.models import Student
from games.play.problem_kinds import ProblemKind


class Finished(NamedTuple):
    """One part of a problem that one person has done."""

    person_id: int
    problem_id: int
    part: int
    moment: datetime
    hints: int


class TrackedKind(ProblemKind):
    """Nothing is handed in. A part earns its share if it was finished in time, however early."""

    @abstractmethod
    def parts(self, content: Any, textbook: str = "") -> Mapping[str, str]:
        """In order, by a key that is the same in every problem: what its attempt says was done."""

    @abstractmethod
    def terms(self, content: Any) -> str:
        """What counts, for a student."""

    @abstractmethod
    def finished(self, contents: Mapping[int, Any], people: Collection[int]) -> Iterable[Finished]:
        """For these problems' contents, by id, in a fixed number of queries."""

    @abstractmethod
    def panel(self, content: Any, student: Student, back: str = "") -> str:
        """Draws their parts. With `back`, the problem's address, it leads them to the work."""
