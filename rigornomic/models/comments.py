from django.db import models
from django.urls import reverse

from rigornomic.models.citizens import Player
from rigornomic.models.games import Entity, Game

COMMENT_LENGTH = 50_000
PAGE_SIZE = 30
"""A post's address names its page, so this cannot change."""


class Moderator(models.TextChoices):
    FOUNDER = "founder"
    INSTRUCTOR = "instructor"


class Comment(Entity):
    """A post on a proposal, a CFJ or a thread. It is never a move (T6), so it is not in the log."""

    kind = "comment"

    game = models.ForeignKey(Game, models.CASCADE, related_name="comments")
    target_kind = models.CharField(max_length=12)
    target_id = models.PositiveBigIntegerField()
    # None for an instructor who has not joined the game.
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="comments")
    # The name that they went by when they wrote it.
    author = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()
    # Each name that follows an @, as it was typed, with its citizen's id.
    mentioned = models.JSONField(default=dict)
    by_script = models.BooleanField(default=False, db_default=False)

    hidden_by = models.CharField(max_length=10, choices=Moderator, blank=True)
    # Hiding moves `text` here, so that nothing which reads a comment can show it by mistake.
    hidden_text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["target_kind", "target_id", "id"], name="comment_target")]

    def __str__(self) -> str:
        return f"Post #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("rigornomic:post", args=[self.game.code, self.pk])


def comments_on(entity: Entity) -> models.QuerySet[Comment]:
    return Comment.objects.filter(target_kind=entity.kind, target_id=entity.pk)
