"""Links that sign in with no password. Only the demo's own URLs lead here."""

import secrets

from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.models import Person
from games.play.demo_parts import Entrance

_open: dict[str, Entrance] = {}


def open_entrance(entrance: Entrance) -> str:
    """A path that works for as long as this process runs."""
    key = secrets.token_hex(8)
    _open[key] = entrance
    return reverse("enter_demo", args=[key])


@never_cache
def enter(request: HttpRequest, key: str) -> HttpResponse:
    entrance = _open.get(key)
    person = Person.objects.filter(pk=entrance.person.pk).first() if entrance else None
    if entrance is None or person is None:
        raise Http404("This link no longer works. The demo prints new ones each time it starts.")
    login(request, person)
    return redirect(entrance.path)
