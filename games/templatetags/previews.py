"""What a chat shows for a pasted link. Anyone may read it, so it names no person and no match."""

from dataclasses import dataclass

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static

from games import registry
from games.models import Room, ladder_table

register = template.Library()


@dataclass(frozen=True)
class Preview:
    title: str = "Games of logic and law"
    description: str = "Play alone, with friends or with a class. You need no account."
    image: str = "games/preview.png"


_DAILY = Preview("Today's puzzles", "One for each game, the same for everyone. Can you beat par?")


def _of_room(room: Room) -> Preview:
    if room.private or ladder_table(room):
        return Preview()
    game, image = registry.plugin_of(room).title, f"{room.game}/preview.png"
    if room.in_lobby:
        return Preview(f"Join a game of {game}", "Tap to take a seat. You need no account.", image)
    if room.finished:
        return Preview(f"A game of {game}", "See how it ended, and replay it.", image)
    return Preview(f"Watch a game of {game}", "It is being played now.", image)


@register.inclusion_tag("games/link_preview.html", takes_context=True)
def link_preview(context: template.Context) -> dict[str, object]:
    """An error's page may have no request, or one for a host that is not ours."""
    if (request := context.get("request")) is None:
        return {}
    try:
        site = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return {}
    if isinstance(room := context.get("room"), Room):
        preview = _of_room(room)
    else:
        preview = _DAILY if request.path.startswith("/daily/") else Preview()
    return {"preview": preview, "image": site + static(preview.image), "url": site + request.path}
