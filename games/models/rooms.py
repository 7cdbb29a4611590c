from copy import copy
from datetime import datetime
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.db import compiled_queries
from games.engine.computer import Strength
from games.engine.rulings import LATEST
from games.engine.table import REFEREE, Outcome, Phase
from games.engine.wording import duration
from games.lib.short_codes import new_code
from games.models.people import NAME_LENGTH, Person

STRENGTHS = [(each.value, each.title()) for each in Strength]


def _times(*seconds: int) -> list[tuple[int | None, str]]:
    return [(None, "No limit"), *((n, duration(n, minutes_from=120)) for n in seconds)]


def free_room_code() -> str:
    """Codes are short enough that a few thousand rooms would otherwise draw one twice."""
    while room_with_code(code := new_code()):
        continue
    return code


class Room(models.Model):
    """One game at one table. Its row is the lock for everything that happens there."""

    code = models.CharField(max_length=12, unique=True, default=free_room_code)
    game = models.CharField(max_length=20)
    host = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="hosted_rooms")
    private = models.BooleanField(
        "No spectators", default=False, help_text="Only the players can watch or replay it."
    )
    move_seconds = models.PositiveIntegerField(
        "Time for a move or answer", null=True, blank=True, choices=_times(30, 60, 120, 300)
    )
    writing_seconds = models.PositiveIntegerField(
        "Time for writing", null=True, blank=True, choices=_times(120, 300, 600, 1200)
    )
    barred = models.ManyToManyField(Person, related_name="+")
    # Whoever has watched without a seat may know its secrets.
    watchers = models.ManyToManyField(Person, related_name="watched_rooms")
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    # The round of its game's tutorial, from 1, if the room follows a script.
    lesson = models.PositiveSmallIntegerField(null=True)
    # Its one person is warned before a flub, and may take the move back.
    coached = models.BooleanField(default=False)

    rulings = models.PositiveSmallIntegerField(default=LATEST.value)

    phase = models.CharField(max_length=10, default=Phase.LOBBY.value)
    deadline = models.DateTimeField(null=True, db_index=True)
    paused_at = models.DateTimeField(null=True)
    # Set while a seat is awaited: the time by which its player must have opened the room.
    gathering_until = models.DateTimeField(null=True)
    # A room that is paused or gathering has no deadline, so nothing can fall due. What its clock
    # has left waits here.
    time_left = models.DurationField(null=True)
    last_event = models.PositiveIntegerField(default=0)
    # Grows with every change that a page shows, presence included. It orders the pushes.
    version = models.PositiveIntegerField(default=0)
    hollow = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def in_lobby(self) -> bool:
        return self.phase == Phase.LOBBY

    @property
    def finished(self) -> bool:
        return self.phase == Phase.FINISHED

    @property
    def paused(self) -> bool:
        return self.paused_at is not None and not self.finished

    @property
    def gathering(self) -> bool:
        return self.gathering_until is not None and not self.finished

    @property
    def unopened(self) -> bool:
        """Nothing has happened here, and not everyone has come. So nobody is shown the game."""
        return self.gathering_until is not None and not self.last_event

    def seconds_until(self, moment: datetime | None) -> int:
        now = self.paused_at or timezone.now()
        return max(0, round(((moment or now) - now).total_seconds()))

    @property
    def awaited(self) -> list["Seat"]:
        return [seat for seat in self.all_seats if seat.awaited]

    @cached_property
    def next_room(self) -> "Room | None":
        """Its rematch, if one has been offered."""
        return _following.first(self.pk)

    @cached_property
    def all_seats(self) -> list["Seat"]:
        return _seats_in(self.pk)

    @property
    def seated(self) -> list["Seat"]:
        """The players."""
        return [seat for seat in self.all_seats if not seat.referees]

    @property
    def referee(self) -> "Seat | None":
        return next((seat for seat in self.all_seats if seat.referees), None)

    @property
    def computers(self) -> list["Seat"]:
        return [seat for seat in self.all_seats if seat.strength]

    @property
    def people(self) -> list["Seat"]:
        return [seat for seat in self.all_seats if not seat.strength]

    @property
    def alone(self) -> bool:
        """Whether the host is the only person with a seat."""
        return self.host_id is not None and [s.person_id for s in self.people] == [self.host_id]

    @property
    def against_computers(self) -> bool:
        return self.alone and bool(self.computers)

    def moves_taken_back(self) -> int:
        return self.held_moves.filter(taken_back=True).count()

    @property
    def next_strength(self) -> Strength | None:
        """The one above that of the strongest computer here."""
        levels = list(Strength)
        above = (
            max((levels.index(Strength(seat.strength)) for seat in self.computers), default=0) + 1
        )
        return levels[above] if above < len(levels) else None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seated]

    def describe(self) -> list[str]:
        """The options that every game has, in a few words each."""
        clocks = {"a move or answer": self.move_seconds, "writing": self.writing_seconds}
        limits = [f"{duration(n, minutes_from=120)} for {what}" for what, n in clocks.items() if n]
        marks = {"No spectators": self.private, "Coached": self.coached}
        return [*limits, *(mark for mark in marks if marks[mark])]

    def borrow_from(self, earlier: "Room") -> bool:
        """Save reading the seats, the set-up and the class hour again, if nothing has changed."""
        if same := (earlier.version, earlier.deadline) == (self.version, self.deadline):
            self.all_seats = list(map(copy, earlier.all_seats))
            self._state.fields_cache.update(earlier._state.fields_cache)
        return same

    def seat_of(self, person: Person | AnonymousUser | None) -> "Seat | None":
        if person is None or (person_id := person.pk) is None:
            return None
        return next((seat for seat in self.all_seats if seat.person_id == person_id), None)


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    # Empty for a person.
    strength = models.CharField(max_length=10, blank=True, choices=STRENGTHS)
    waited_since = models.DateTimeField(null=True)
    # Its player was seated by the ladder, and has not yet been shown the table.
    awaited = models.BooleanField(default=False)
    # A wait that includes this seat lasts this share of the table's usual time.
    time_percent = models.PositiveSmallIntegerField(default=100)
    outcome = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.value) for each in Outcome]
    )
    score = models.IntegerField(null=True)
    # By the host, in mid-game.
    removed = models.BooleanField(default=False)
    # Its player has turned down the rematch that is on offer.
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_person_a_seat"),
            models.UniqueConstraint(fields=["room", "person"], name="one_seat_a_person"),
        ]

    @property
    def referees(self) -> bool:
        return self.number == REFEREE


class HeldMove(models.Model):
    """A move in a coached game that was sent and not played at once. It is no event."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="held_moves")
    # The room's last event. Once another follows, the move can no longer be played.
    after = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.TextField()
    token = models.CharField(max_length=40)
    # Empty while the coach looks.
    warning = models.TextField(blank=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "token"], name="move_held_once")]


_following = compiled_queries.by_id(lambda room_id: Room.objects.filter(follows=room_id))
_seats_in = compiled_queries.by_id(lambda room_id: Seat.objects.filter(room=room_id))


def _whole_rooms() -> models.QuerySet[Room]:
    """With the set-up and the class hour, which any rendering of a room needs."""
    setups = [each.name for each in Room._meta.related_objects if each.name.endswith("_setup")]
    return Room.objects.select_related("table__hour", *setups)


room_with_id = compiled_queries.by_id(lambda room_id: _whole_rooms().filter(pk=room_id)).first
room_with_code = compiled_queries.by_text(lambda code: _whole_rooms().filter(code=code)).first


class TableEvent(models.Model):
    """One action, as a line of the game's record. Each game adds its verdict's columns."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="%(app_label)s_events")
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.TextField()
    token = models.CharField(max_length=40)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="%(app_label)s_event_order"),
            models.UniqueConstraint(fields=["room", "token"], name="%(app_label)s_event_once"),
        ]

    @classmethod
    def of(cls, event: Any) -> "TableEvent":
        """The row for one of the engine's events, as yet with no room, number or token."""
        raise NotImplementedError

    def read(self) -> Any:
        """The engine's event again."""
        raise NotImplementedError
