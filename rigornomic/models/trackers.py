from django.db import models
from django.urls import reverse

from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Entity, Game
from rigornomic.models.rules import Rule


class Tracker(Entity):
    """A value that the players' own rules call for, such as points."""

    kind = "tracker"

    class Holds(models.TextChoices):
        NUMBER = "number", "A number"
        TEXT = "text", "Text"
        CHOICE = "choice", "One of a list of choices"
        CITIZEN = "citizen", "A citizen"

    game = models.ForeignKey(Game, models.CASCADE, related_name="trackers")
    name = models.CharField(max_length=40)
    holds = models.CharField(max_length=8, choices=Holds)
    choices = models.JSONField(default=list)
    per_citizen = models.BooleanField()
    # The value of every cell that has not been edited.
    initial = models.TextField(blank=True)
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="trackers")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rigornomic:tracker", args=[self.game.code, self.pk])

    @property
    def is_number(self) -> bool:
        return self.holds == self.Holds.NUMBER

    @property
    def has_standings(self) -> bool:
        return self.is_number and self.per_citizen


class Cell(models.Model):
    """A tracker's value for one citizen, or with none, for the game."""

    tracker = models.ForeignKey(Tracker, models.CASCADE, related_name="cells")
    citizen = models.ForeignKey(Citizen, models.RESTRICT, null=True, related_name="+")
    # As it is shown. A citizen's name is unique, and fixed once they are claimed (B5).
    value = models.TextField(blank=True)
    # Counts its edits, so that one made from an old value is noticed.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tracker", "citizen"], name="cell_once"),
            models.UniqueConstraint(
                fields=["tracker"], condition=models.Q(citizen=None), name="game_cell_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.citizen}'s {self.tracker}" if self.citizen else str(self.tracker)
