"""Each day's puzzles, and each person's go at them. Streaks are never stored."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import registry
from games.models import Person, Room
from games.play.daily_puzzles import DailyPuzzle


class Puzzle(models.Model):
    game = models.CharField(max_length=20)
    day = models.DateField()
    # As `Checked.subject`.
    subject = models.CharField(max_length=100)
    content = models.JSONField()
    # A class has since been set it, and another has taken its place.
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "day"], condition=models.Q(withdrawn=False), name="one_puzzle_a_day"
            )
        ]


class Entry(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="daily_entries")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="entries")
    # The puzzle's, so that a replaced puzzle gives nobody a second result.
    game = models.CharField(max_length=20)
    day = models.DateField()
    started_at = models.DateTimeField(default=timezone.now)

    room = models.OneToOneField(Room, models.SET_NULL, null=True, related_name="daily_entry")
    # The book last written in, and what has been written in each.
    textbook = models.CharField(max_length=20)
    drafts = models.JSONField(default=dict)
    # Each hint and wrong answer, as its stroke and a digest by which a repeat is known.
    penalties = models.JSONField(default=list)

    finished_at = models.DateTimeField(null=True)
    solved = models.BooleanField(default=False)
    strokes = models.TextField(blank=True)
    # They had met its match before.
    known = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "game", "day"], name="one_entry_a_day")
        ]
        indexes = [
            models.Index(
                fields=["day"], condition=models.Q(finished_at=None), name="unfinished_entries"
            )
        ]

    def get_absolute_url(self) -> str:
        return self.url("daily_game")

    def url(self, route: str) -> str:
        """It names the day, so that a page which is open at midnight keeps its puzzle."""
        return reverse(route, args=[self.game], query={"day": self.day.isoformat()})

    @property
    def plugin(self) -> DailyPuzzle:
        return registry.daily_puzzles[self.game]

    @property
    def par(self) -> int:
        return self.plugin.par(self.puzzle.content, self.textbook)


def entries_in(room: Room) -> models.QuerySet[Entry]:
    """At most one. A room with a host, or with other players, costs no query."""
    if room.host_id or len(room.all_seats) != 1:
        return Entry.objects.none()
    return Entry.objects.filter(room=room).select_related("puzzle")
