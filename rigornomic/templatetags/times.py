from datetime import datetime, tzinfo

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from games.lib.time_zones import zone_called
from rigornomic.models.notices import Preferences
from rigornomic.text.time_wording import readings, span_in_words

ZONE_COOKIE = "moothall_zone"

register = template.Library()


@register.simple_tag(takes_context=True)
def when(context: template.Context, instant: datetime | None) -> str:
    """In the reader's zone, beside the game's, which `game_view` has made the current one."""
    if not instant:
        return ""
    games = timezone.get_current_timezone()
    request = getattr(context, "request", None)
    own = (request and _readers_zone(request)) or games
    mine, theirs = readings(instant, own, games, timezone.now())
    beside = format_html(' <span class="game-time">({})</span>', theirs) if theirs else ""
    return format_html('<time datetime="{}">{}{}</time>', instant.isoformat(), mine, beside)


@register.simple_tag
def time_left(instant: datetime) -> str:
    """`clock.js` keeps it up to date."""
    left = instant - timezone.now()
    seconds = int(left.total_seconds())
    return format_html('<span data-left="{}">{}</span>', seconds, span_in_words(left))


def _readers_zone(request: HttpRequest) -> tzinfo | None:
    """Looked up once for each request, however many times its page shows."""
    found = vars(request)
    if "readers_zone" not in found:
        code = request.resolver_match.kwargs.get("code") if request.resolver_match else None
        own = Preferences.objects.filter(game__code=code, person=request.user.pk or 0)
        chosen = own.values_list("chosen_zone", flat=True).first()
        found["readers_zone"] = zone_called(chosen or request.COOKIES.get(ZONE_COOKIE, ""))
    zone: tzinfo | None = found["readers_zone"]
    return zone
