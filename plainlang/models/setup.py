from django.db import models

from games.models import Room
from plainlang.engine.matches import Difficulty
from plainlang.engine.play import OPENING_ROUNDS


class Setup(models.Model):
    room = models.OneToOneField(Room, models.CASCADE, related_name="plainlang_setup")
    match = models.CharField(max_length=80, blank=True)
    difficulty = models.CharField(
        "Difficulty of a random match",
        max_length=10,
        blank=True,
        choices=[("", "The easiest left"), *((each.value, each.title()) for each in Difficulty)],
    )
    allow_seen = models.BooleanField(
        "Allow a match that a player has seen",
        default=False,
        help_text="Whoever has played, watched or written a match may know its norm.",
    )
    opening_questions = models.PositiveSmallIntegerField(
        default=0,
        choices=[(0, "None"), *((n, f"{n} round{'s' * (n > 1)}") for n in OPENING_ROUNDS)],
        help_text="In each round, each player may ask one question before the first goal is set.",
    )
    staked_challenges = models.BooleanField(
        "Stake the norm on a challenge",
        default=False,
        help_text="A bluff never pays, and a wrong challenger scores nothing for the norm.",
    )
    stall_seconds = models.PositiveSmallIntegerField(
        "Stalling",
        null=True,
        blank=True,
        choices=[
            (None, "No stall calls"),
            (60, "1 minute"),
            (90, "90 seconds"),
            (120, "2 minutes"),
        ],
        help_text="A player who is called for stalling loses a point each time this runs out.",
    )

    dealt = models.CharField(max_length=80, blank=True, db_index=True)
    # The match's file as it was at the start, so that editing it never changes this game.
    text = models.TextField(blank=True)
