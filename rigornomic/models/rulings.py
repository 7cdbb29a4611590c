from django.db import models
from django.urls import reverse

from rigornomic.models.cases import Case
from rigornomic.models.citizens import Citizen, Player
from rigornomic.models.games import Entity, Game
from rigornomic.models.rules import Rule


class Ruling(Entity):
    """A rule's ruling action that the clerk cannot work out, so a citizen records it."""

    kind = "ruling"

    class Status(models.TextChoices):
        WAITING = "waiting", "Needs a countersignature"
        EFFECTIVE = "effective", "In effect"
        WITHDRAWN = "withdrawn", "Withdrawn"
        REVERSED = "reversed", "Reversed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="rulings")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)

    # One of the classes in `actions/changes.py`: its key, its fields, and what it says.
    change = models.CharField(max_length=20)
    details = models.JSONField()
    summary = models.TextField()
    reason = models.TextField()
    # What it changed, from and to, as `actions/undoing.py` notes it. Null until it takes effect.
    changed = models.JSONField(null=True)
    reverses = models.ForeignKey("self", models.RESTRICT, null=True, related_name="reversals")

    # A CFJ has its weight from rule 306, which is then the rule.
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="rulings")
    case = models.ForeignKey(Case, models.RESTRICT, null=True, related_name="rulings")
    # Its CFJ has lost force since (C11).
    flagged = models.BooleanField(default=False)

    recorder = models.ForeignKey(Citizen, models.RESTRICT, related_name="rulings")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="rulings")
    recorded_at = models.DateTimeField()
    countersigner = models.ForeignKey(Citizen, models.RESTRICT, null=True, related_name="+")
    effective_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="ruling_number")]
        indexes = [models.Index(fields=["game", "status"], name="ruling_status")]

    def __str__(self) -> str:
        return f"Ruling {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("rigornomic:ruling", args=[self.game.code, self.number])

    @property
    def waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def authority(self) -> str:
        return str(self.case) if self.case else f"Rule {self.rule.number}"


def nullifications(game: Game) -> models.QuerySet[Ruling]:
    """Each holds that the entry of the log at `details__entry` never took place."""
    return game.rulings.filter(status=Ruling.Status.EFFECTIVE, change="nullification")
