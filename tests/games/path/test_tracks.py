"""What the path needs of every real track."""

import re
from collections import Counter

import pytest

from games import registry
from games.path.models import Climb, Miss
from games.path.trails import trail_of


@pytest.mark.parametrize("slug", ["validity", "plainlang"])
def test_a_track_has_the_same_levels_in_every_book_and_a_second_task_on_each_idea(slug):
    first, *others = trails = [trail_of(registry.tracks[slug], book) for book in registry.textbooks]
    assert all(set(other.levels) == set(first.levels) for other in others)
    longest = min(Climb.level.field.max_length, Miss.idea.field.max_length)
    for trail in trails:
        assert len(trail.levels) == sum(len(stage.levels) for stage in trail.stages)
        for name in (*trail.levels, *trail.ideas):
            assert re.fullmatch(rf"(?!next$)[\w-]{{1,{longest}}}", name)
        for level in trail.levels.values():
            assert bool(level.tasks) != bool(level.game)
            assert not level.game or level.game.hints
            assert not level.more or level.more in registry.drills
        tasks = [step.task for step in trail.steps.values()]
        assert all(task.hints or task.kind.gives_hints for task in tasks)
        uses = Counter(idea for task in tasks for idea in task.ideas)
        assert set(uses) <= set(trail.ideas)
        assert not [task.ideas for task in tasks if task.ideas and uses[task.ideas[0]] < 2]
