from datetime import timedelta
from typing import Any

from django.db import models

from rigornomic.models.citizens import Citizen, Player
from rigornomic.models.games import Game
from rigornomic.models.rules import Revision, Rule


class ActionClass(models.TextChoices):
    """Rule 103's classes, and the fiat of rule 104, which is no action but is logged like one."""

    VOTING = "voting"
    PROCEDURAL = "procedural"
    PARENTING = "parenting"
    OFFICIATING = "officiating"
    PROPOSING = "proposing"
    WINNING = "winning"
    RULING = "ruling"
    FIAT = "fiat"


class Entry(models.Model):
    """One line of the append-only log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    # Later than `at` for a timer that was caught up (T5).
    recorded_at = models.DateTimeField()

    # Who produced it, or recorded it for a rule. With nobody, the rule acted by itself.
    citizen = models.ForeignKey(Citizen, models.RESTRICT, null=True, related_name="entries")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="entries")
    producer = models.TextField()
    action_class = models.CharField(max_length=12, choices=ActionClass)
    # What happened, for programs: "proposal.accepted".
    event = models.CharField(max_length=40)
    target_kind = models.CharField(max_length=12)
    target_id = models.PositiveBigIntegerField()
    target_name = models.TextField()
    effect = models.TextField()

    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="entries")
    revision = models.ForeignKey(Revision, models.RESTRICT, related_name="+")
    house_ruling = models.CharField(max_length=4, blank=True)
    # Its citizen's script made it, with a token.
    by_script = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="entry_order")]
        indexes = [
            models.Index(
                fields=["game", "target_kind", "target_id", "number"], name="entry_target"
            ),
            models.Index(fields=["game", "target_kind", "number"], name="entry_kind"),
            models.Index(fields=["game", "event", "number"], name="entry_event"),
            models.Index(fields=["citizen", "number"], name="entry_citizen"),
            models.Index(fields=["rule", "number"], name="entry_rule"),
        ]

    def save(self, **options: Any) -> None:
        super().save(**{**options, "force_insert": True})

    @property
    def is_recorded(self) -> bool:
        """Only rules make ruling actions (rule 103), so its citizen recorded it for the rule."""
        return self.action_class == ActionClass.RULING and self.citizen_id is not None

    @property
    def caught_up(self) -> bool:
        return self.recorded_at - self.at >= timedelta(minutes=1)


class Receipt(models.Model):
    """A form that has been acted on, and where it led, so that a retry does nothing more.

    It is stored under the game's lock. `games.middleware.repeats` takes a game's pages for slow
    ones, and stores its own receipt only afterwards, for one session and for a limited time."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40)
    location = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "token"], name="act_once")]
