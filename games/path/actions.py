"""Recording what a person does on the path. Their own row is the lock for all of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from games.actions import opponents
from games.actions.locks import holding
from games.engine.table import Outcome
from games.models import Person, Room
from games.path.journeys import GAP_IN_TASKS, is_due
from games.path.models import Climb, Miss
from games.path.trails import Step, Trail
from games.play.levels import Level
from games.play.puzzles import Judgement

Stars = Climb.Stars
LONGEST_KEPT = 5000
"""Of a wrong answer. Anyone can make a guest, and a level's proofs have a dozen lines."""


@dataclass(frozen=True)
class Turn:
    """Someone at a task, in its level or for a second look."""

    person: Person
    step: Step
    moment: datetime
    second_look: bool = False

    @property
    def misses(self) -> QuerySet[Miss]:
        return self.person.misses.filter(track=self.step.track)


@contextmanager
def _climbing(person_id: int, track: str, level: str) -> Iterator[Climb]:
    with holding(person_id):
        climb, _ = Climb.objects.get_or_create(person_id=person_id, track=track, level=level)
        climb.updated_at = timezone.now()
        yield climb
        climb.save()


def _is_at(climb: Climb, step: Step) -> bool:
    """A task that is behind them changes nothing, so an answer that is sent twice counts once."""
    return min(climb.task or 0, len(step.level.tasks)) == step.number


def note_answer(turn: Turn, judgement: Judgement) -> None:
    step = turn.step
    if turn.second_look:
        with holding(turn.person.pk):
            if judgement.right:
                _drop(turn, step.task.ideas)
            else:
                _put_off(turn)
                _miss(turn, judgement.idea)
        return
    with _climbing(turn.person.pk, step.track, step.level.slug) as climb:
        if not _is_at(climb, step):
            return
        if judgement.right:
            if not (climb.hinted or climb.slipped):
                _drop(turn, step.task.ideas[:1])
            _advance(turn, climb)
        else:
            climb.answer = judgement.answer if len(judgement.answer) <= LONGEST_KEPT else ""
            climb.textbook = step.task.kind.textbook
            climb.slipped, climb.run_stars = True, min(climb.run_stars, Stars.EARNED)
            _miss(turn, judgement.idea or next(iter(step.task.ideas), ""))


def note_hint(turn: Turn) -> None:
    step = turn.step
    if turn.second_look:
        with holding(turn.person.pk):
            _put_off(turn)
        return
    with _climbing(turn.person.pk, step.track, step.level.slug) as climb:
        if _is_at(climb, step) and not climb.hinted:
            climb.hints += 1
            climb.hinted, climb.run_stars = True, min(climb.run_stars, Stars.EARNED)


def note_giving_up(turn: Turn) -> None:
    """They go on to the next task, so that nobody is ever stuck."""
    step = turn.step
    if turn.second_look:
        note_hint(turn)
        return
    with _climbing(turn.person.pk, step.track, step.level.slug) as climb:
        if _is_at(climb, step):
            climb.run_stars = Stars.SHOWN
            _miss(turn, next(iter(step.task.ideas), ""))
            _advance(turn, climb)


def _advance(turn: Turn, climb: Climb) -> None:
    step = turn.step
    others = turn.misses.exclude(level=step.level.slug, task=step.number)
    others.filter(since__lt=GAP_IN_TASKS).update(since=F("since") + 1)
    climb.task, climb.hinted, climb.slipped, climb.answer = step.number + 1, False, False, ""
    if step.number == len(step.level.tasks):
        _finish(climb, turn.moment)


def _finish(climb: Climb, moment: datetime) -> None:
    climb.task, climb.stars = None, max(climb.stars, climb.run_stars)
    if climb.earned_at is None and climb.run_stars >= Stars.EARNED:
        climb.earned_at, climb.earned_hints = moment, climb.hints


def _miss(turn: Turn, idea: str) -> None:
    if not idea:
        return
    place = {"level": turn.step.level.slug, "task": turn.step.number}
    miss, _ = turn.misses.get_or_create(
        person=turn.person, track=turn.step.track, idea=idea, defaults=place
    )
    moved = place != {"level": miss.level, "task": miss.task}
    # Its gap has only just begun here, so the same slip sent twice counts once.
    if not (moved or miss.since or is_due(miss)):
        return
    miss.times += turn.second_look and moved
    miss.level, miss.task = turn.step.level.slug, turn.step.number
    miss.since, miss.missed_at = 0, timezone.now()
    miss.save()


def _put_off(turn: Turn) -> None:
    """What a second look was about begins its gap again."""
    for miss in turn.misses.filter(idea__in=turn.step.task.ideas):
        if is_due(miss):
            _miss(turn, miss.idea)


def _drop(turn: Turn, ideas: Sequence[str]) -> None:
    others = turn.misses.exclude(level=turn.step.level.slug, task=turn.step.number)
    for miss in others.filter(idea__in=ideas):
        if is_due(miss):
            miss.delete()


def begin_again(person: Person, trail: Trail, level: Level) -> None:
    """Only once a run is finished, or it would wipe out that an answer was seen."""
    with _climbing(person.pk, trail.track.slug, level.slug) as climb:
        if climb.task is None:
            climb.task, climb.run_stars, climb.hints = 1, Stars.CLEAN, 0


def begin_game(person: Person, trail: Trail, level: Level) -> Room:
    """Or take up the one that is going on."""
    assert level.game
    game, options = trail.track.slug, level.game.options
    with _climbing(person.pk, game, level.slug) as climb:
        if climb.room and not climb.room.finished:
            return climb.room
        room = opponents.start_game(person, game, trail.textbook, coached=True, options=options)
        person.climbs.filter(room=room).update(room=None)
        climb.room, climb.task = room, 1
    return room


def after_game(room: Room) -> None:
    """A level's page asks too, in case the game's end was lost in a crash."""
    if not (room.coached and room.finished_at):
        return
    winners = room.seats.filter(outcome=Outcome.WON).values("person")
    for won in Climb.objects.filter(room=room, person__in=winners).exclude(task=None):
        with _climbing(won.person_id, won.track, won.level) as climb:
            _finish(climb, room.finished_at)
