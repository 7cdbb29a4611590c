"""What a game offers to the demo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from games.models import Course, Person
from games.play.demo_clock import Clock


@dataclass(frozen=True)
class Entrance:
    role: str
    """Such as "the instructor"."""
    person: Person
    path: str


@dataclass(frozen=True)
class Stage:
    course: Course
    instructor: Person
    clock: Clock
    chance: Random


class Understudy(ABC):
    """Plays every seat of a table game, much faster than its computer player could."""

    hour_options: Mapping[str, Any]

    @abstractmethod
    def play(
        self, state: Callable[[], Any], skills: Mapping[int, float], chance: Random
    ) -> Iterator[Any]:
        """A whole game's actions. Each is performed before the next is asked for, and `state`
        hides nothing. A seat's skill is the chance that it gets a proof or an answer right."""
