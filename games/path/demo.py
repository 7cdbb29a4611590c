"""The demo's class, a few levels along the path."""

from django.utils import timezone

from games import registry
from games.path import actions
from games.path.trails import trail_of
from games.play.demo_parts import Stage
from games.play.textbooks import or_default

MOST_LEVELS = 4


def walk(stage: Stage) -> None:
    stage.clock.go_back(2)
    trail = trail_of(next(iter(registry.tracks.values())), or_default(stage.course.textbook))
    for student in stage.course.students.select_related("person"):
        reached = list(trail.levels)[: stage.chance.randint(1, MOST_LEVELS)]
        for step in trail.steps.values():
            if step.level.slug in reached and not step.is_spare:
                turn = actions.Turn(student.person, step, timezone.now())
                if stage.chance.random() < 0.15:
                    actions.note_hint(turn)
                actions.note_answer(turn, step.task.kind.solution(step.task.content))
