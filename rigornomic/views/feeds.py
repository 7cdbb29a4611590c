from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.limits import throttles
from games.views.common import public_link
from rigornomic import access
from rigornomic.actions import game_transaction
from rigornomic.models.games import Game
from rigornomic.models.notices import Preferences
from rigornomic.notifications import atom_feed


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
    needs = game_transaction.needs_of(game, citizen)
    from rigornomic.notifications import (
        calendar_feed,  # Most servers are never asked, and icalendar is large.
    )

    content = calendar_feed.feed(game, needs, partial(public_link, request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")


@never_cache
@require_safe
@throttles.secret_link
def atom(request: HttpRequest, code: str) -> HttpResponse:
    """A key stands for its person, so it stops working when they may no longer read the game."""
    game, reader = get_object_or_404(Game, code=code), request.user
    if (key := request.GET.get("key")) and not game.public:
        own = game.preferences.filter(news_key=key).first() if key.isprintable() else None
        if own is None:
            raise Http404("This feed address has been replaced. The new one is in the game.")
        reader = own.person
    access.require_reader(reader, game)
    link = partial(public_link, request)
    content = atom_feed.feed(game_transaction.catch_up(game), request.get_full_path(), link)
    return HttpResponse(content, content_type="application/atom+xml; charset=utf-8")
