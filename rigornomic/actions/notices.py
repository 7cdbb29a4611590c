"""Telling players what has happened. Call these inside the transaction of the change."""

from collections.abc import Collection, Iterable

from django.utils import timezone

from rigornomic.models.citizens import Citizen, Player
from rigornomic.models.games import Entity
from rigornomic.models.notices import Mailing, Notice
from rigornomic.notifications import mail


def tell_of(subject: Entity, text: str, citizens: Iterable[Citizen]) -> None:
    players = {citizen.player_id for citizen in citizens if citizen.player_id}
    if not players:
        return
    at, path = timezone.now(), subject.get_absolute_url()
    notices = [Notice(player_id=player, at=at, text=text, path=path) for player in players]
    Notice.objects.bulk_create(notices)
    mail.forward(subject.game_id, notices, Mailing.ALL)


def mark_read_about(player: Player, paths: Collection[str]) -> None:
    player.notices.filter(read=False, path__in=paths).update(read=True)


def mark_read(player: Player, up_to: int) -> None:
    """A notice that came after the page was drawn stays unread."""
    player.notices.filter(read=False, pk__lte=up_to).update(read=True)
