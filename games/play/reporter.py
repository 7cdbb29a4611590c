"""What a table game offers to a course's reports."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import Table


class Showing(Enum):
    """What came of a proof or solution that a player owed."""

    SUSTAINED = auto()
    FAILED = auto()
    PASSED = auto()


class Wording(NamedTuple):
    name: str
    meaning: str


@dataclass(frozen=True)
class Facet:
    """One way to sort mistakes: by a column of the game's `TableEvent` rows."""

    title: str
    events: "QuerySet[Any]"
    column: str
    wordings: Mapping[str, Wording]
    """The values that are mistakes. Rows with any other value are left out."""


class Reporter(ABC):
    """Its template is `example.html`, in the folder named by the game's slug."""

    work: str
    """What a player may owe, in the plural, such as "proofs"."""

    @abstractmethod
    def showings(self, tables: QuerySet[Table]) -> Iterable[tuple[int, int, Showing]]:
        """The room, seat and fate of all that was owed and answered at these tables."""

    @abstractmethod
    def facets(self) -> Sequence[Facet]: ...

    @abstractmethod
    def example(self, event: Any) -> object:
        """What the template gets as `work`, for a row of one of the facets."""
