"""Opening a tutorial's room, and keeping its game to the script."""

from contextlib import suppress

from django.db import transaction

from games import registry
from games.actions import play, rooms
from games.actions.locks import lock_person
from games.engine.refusals import Illegal, Stale
from games.engine.table import Phase
from games.limits import quotas
from games.models import Person, Room, Seat
from games.play.tutorials import LessonStep
from games.registry import plugin_of


@transaction.atomic
def take_up(learner: Person, game: str, number: int | None = None, textbook: str = "") -> Room:
    """This lesson afresh. With no number, the one that is unfinished, or else the first."""
    lock_person(learner.pk)
    tutorial = registry.table_games[game].tutorial
    own = Room.objects.filter(game=game, lesson__isnull=False, seats__person=learner)
    unfinished = own.exclude(phase=Phase.FINISHED)
    if number is None:
        if (room := unfinished.first()) and tutorial.suits(room, textbook):
            return room
        number = 1
    if not 1 <= number <= len(tutorial.lessons):
        raise Illegal("This tutorial has no such round.")
    quotas.spend(quotas.ROOMS, learner)
    (unfinished | own.filter(lesson=number)).delete()
    # With no host, nobody can remove a player, end the game or ask for a rematch.
    room = Room.objects.create(game=game, lesson=number, private=True)
    tutorial.set_up(room, textbook)
    Seat.objects.bulk_create(
        Seat(room=room, number=seat, person=None if name else learner, name=name or learner.name)
        for seat, name in enumerate(tutorial.lessons[number - 1].names, 1)
    )
    rooms.begin(room)
    return room


def attempt(room: Room, action: object, token: str) -> None:
    """The learner's own action. One that would leave the script is refused, and costs nothing."""
    game, step = plugin_of(room), _step(room)
    if game.rows(room).filter(token=token).exists():
        return
    if step is None:
        raise Illegal("This round is over.")
    if not step.task:
        raise Illegal("Not just yet. Tap “Next” at the top of the page to see what happens.")
    if objection := game.tutorial.objection(game.fold(room), step.action, action):
        raise Illegal(f"{objection} Nothing is lost, so try again.")
    play.perform(room, action, token, after=room.last_event)
    _carry_on(room)


def advance(room: Room, seen: int) -> None:
    """Take the step that follows event `seen`, whoever's it is. A second tap does nothing."""
    if not room.lesson:
        raise Illegal("This table is not a tutorial.")
    if room.last_event == seen and (step := _step(room)):
        _take(room, step)
        _carry_on(room)


def _step(room: Room) -> LessonStep | None:
    return plugin_of(room).tutorial.coach(room).step


def _take(room: Room, step: LessonStep) -> None:
    with suppress(Stale):
        play.perform(room, step.action, f"lesson-{room.last_event}", after=room.last_event)


def _carry_on(room: Room) -> None:
    while (step := _step(room := Room.objects.get(pk=room.pk))) and not step.says:
        _take(room, step)
