from django.db import models
from django.utils import timezone

from games.engine import computer
from games.models.rooms import Room


class Review(models.Model):
    """The computer has been through this game. That changes no result.

    A review of an earlier edition still counts in a course's reports, and is made again when its
    replay is next opened.
    """

    EDITION = 2
    """The first marked only moves and guesses."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="review")
    created_at = models.DateTimeField(default=timezone.now)
    edition = models.PositiveSmallIntegerField(default=1)


class Remark(models.Model):
    """A `games.engine.computer.Remark`, as a row."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="remarks")
    event = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    mark = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.value) for each in computer.Mark]
    )
    kind = models.CharField(max_length=40, blank=True)
    evidence = models.TextField(blank=True)
    better = models.TextField(blank=True)
    could_challenge = models.JSONField(default=list)
    missed_by = models.JSONField(default=list)
    act = models.CharField(
        max_length=20,
        default=computer.Act.MOVE.value,
        choices=[(each.value, each.value) for each in computer.Act],
    )
    decisive = models.BooleanField(default=False)

    class Meta:
        ordering = ["event", "pk"]

    @classmethod
    def of(cls, review: Review, remark: computer.Remark) -> "Remark":
        return cls(
            review=review,
            event=remark.event,
            seat=remark.seat,
            mark=remark.mark or "",
            kind=remark.kind,
            evidence=remark.evidence,
            better=remark.better,
            could_challenge=list(remark.could_challenge),
            missed_by=list(remark.missed_by),
            act=remark.act,
            decisive=remark.decisive,
        )

    def read(self) -> computer.Remark:
        return computer.Remark(
            self.event,
            self.seat,
            computer.Mark(self.mark) if self.mark else None,
            self.kind,
            self.evidence,
            self.better,
            tuple(self.could_challenge),
            tuple(self.missed_by),
            computer.Act(self.act),
            self.decisive,
        )
