"""A track as one textbook's reader has it, with every task numbered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from zlib import crc32

from django.urls import reverse

from games.play.levels import Level, Stage, Task, Track


@dataclass(frozen=True, eq=False)
class Step:
    """A task in its place. A level's spares are numbered after its own tasks."""

    track: str
    level: Level
    number: int
    task: Task

    @property
    def is_spare(self) -> bool:
        return self.number > len(self.level.tasks)

    @property
    def url(self) -> str:
        return reverse("path_task", args=[self.track, self.level.slug, self.number])

    @property
    def serial(self) -> int:
        """For `TaskKind.task`, which keeps a draft under it. No puzzle's number is as high."""
        return 10**6 + crc32(f"{self.track}/{self.level.slug}/{self.number}".encode())


@dataclass(frozen=True, eq=False)
class Trail:
    track: Track
    textbook: str
    stages: Sequence[Stage]
    ideas: Mapping[str, str]
    levels: Mapping[str, Level]
    """By slug, in order."""
    steps: Mapping[tuple[str, int], Step]
    """By level and number, in order."""

    def url(self, level: Level) -> str:
        return reverse("path_level", args=[self.track.slug, level.slug])


@cache
def trail_of(track: Track, textbook: str) -> Trail:
    stages = tuple(track.stages(textbook))
    levels = {level.slug: level for stage in stages for level in stage.levels}
    steps = {
        (slug, number): Step(track.slug, level, number, task)
        for slug, level in levels.items()
        for number, task in enumerate((*level.tasks, *level.spares), 1)
    }
    return Trail(track, textbook, stages, track.ideas(textbook), levels, steps)
