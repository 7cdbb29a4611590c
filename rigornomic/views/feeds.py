from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.limits import throttles
from games.views.common import public_link
from rigornomic.actions import game_transaction
from rigornomic.models.notices import Preferences


@never_cache
@require_safe
@throttles.secret_link
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """The key is the only credential, since a calendar program cannot sign in."""
    preferences = Preferences.objects.filter(feed_key=key).first()
    if preferences is None:
        raise Http404("This calendar address has been replaced. The new one is in your settings.")
    game = game_transaction.catch_up(preferences.game)
    citizen = preferences.citizen
    needs = game_transaction.needs(game, [citizen]) if citizen else []
    from rigornomic.notifications import (
        calendar_feed,  # Most servers are never asked, and icalendar is large.
    )

    content = calendar_feed.feed(game, needs, partial(public_link, request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
