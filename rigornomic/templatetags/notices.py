from django import template

from rigornomic.models.citizens import Player

MOST_COUNTED = 99

register = template.Library()


@register.simple_tag
def unread_notices(player: Player) -> str:
    count = player.notices.filter(read=False).order_by()[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count or "")
