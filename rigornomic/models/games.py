from datetime import timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from games.lib.short_codes import new_code
from games.models import Course
from rigornomic.calendar import INITIAL_ZONE, Calendar


def new_game_code() -> str:
    return new_code(10).lower()


class Game(models.Model):
    """Its row is the lock for everything that happens in it."""

    class Joining(models.TextChoices):
        INVITED = "invited", "Those with a citizen's invitation link"
        ANYONE = "anyone", "Anyone"
        COURSE = "course", "The course's students and instructors"

    code = models.CharField(max_length=16, unique=True, default=new_game_code)
    name = models.CharField(max_length=100)
    time_zone = models.CharField(max_length=64, default=INITIAL_ZONE)
    day_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    public = models.BooleanField(default=False)
    joining = models.CharField(max_length=10, choices=Joining, default=Joining.INVITED)
    course = models.ForeignKey(
        Course, models.SET_NULL, null=True, blank=True, related_name="rigornomic_games"
    )
    founded_at = models.DateTimeField()
    # Lets the founding form, sent twice, found one game.
    founding_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # Only a tutorial has this: when it may be deleted.
    tutorial_until = models.DateTimeField(null=True, blank=True)

    last_entry = models.PositiveIntegerField(default=0)
    last_entry_at = models.DateTimeField(null=True)
    # `last_entry` when a person last acted.
    attended_entry = models.PositiveIntegerField(default=0)
    # The earliest of its timers. Until then a read needs no lock.
    next_due = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rigornomic:home", args=[self.code])

    @property
    def is_tutorial(self) -> bool:
        return self.tutorial_until is not None

    @property
    def calendar(self) -> Calendar:
        day = timedelta(minutes=self.day_minutes) if self.day_minutes else None
        return Calendar(ZoneInfo(self.time_zone), self.founded_at, day)


class Entity(models.Model):
    """Rule 102. Its `str` is its name."""

    kind: ClassVar[str]
    game: "models.ForeignKey[Game, Game]"
    game_id: int

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError
