"""How far each person is with each level, and the ideas that they have got wrong."""

from django.db import models
from django.utils import timezone

from games.models import Person, Room


class Climb(models.Model):
    """One person at one level: the best that they have done, and their present run through it."""

    class Stars(models.IntegerChoices):
        NONE = 0, "begun"
        SHOWN = 1, "done after seeing an answer"
        EARNED = 2, "done"
        CLEAN = 3, "done with no hint or slip"

    person = models.ForeignKey(Person, models.CASCADE, related_name="climbs")
    track = models.CharField(max_length=20)
    level = models.CharField(max_length=60)
    stars = models.PositiveSmallIntegerField(choices=Stars, default=Stars.NONE)
    # The first run to be finished with no answer seen. Marks rest on these, so they are set once.
    earned_at = models.DateTimeField(null=True)
    earned_hints = models.PositiveSmallIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    # The task that they are at, from 1. None once the run is finished.
    task = models.PositiveSmallIntegerField(null=True, default=1)
    # The most stars that this run can still get.
    run_stars = models.PositiveSmallIntegerField(choices=Stars, default=Stars.CLEAN)
    # At how many of its tasks they took a hint.
    hints = models.PositiveSmallIntegerField(default=0)
    # At the present task.
    hinted = models.BooleanField(default=False)
    slipped = models.BooleanField(default=False)
    # Their last wrong answer to it, and the book in which that is written.
    answer = models.TextField(blank=True)
    textbook = models.CharField(max_length=20, blank=True)
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "track", "level"], name="climb_once")
        ]


class Miss(models.Model):
    """An idea to come back to. It is deleted once it is got right unaided, after a gap."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="misses")
    track = models.CharField(max_length=20)
    idea = models.CharField(max_length=60)
    # The task at which it last went wrong.
    level = models.CharField(max_length=60)
    task = models.PositiveSmallIntegerField()
    missed_at = models.DateTimeField(default=timezone.now)
    # How many other tasks they have done since, counted only until it is due.
    since = models.PositiveSmallIntegerField(default=0)
    # How many second looks have not settled it.
    times = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "track", "idea"], name="miss_once")
        ]
