"""Doing a daily puzzle through the real views."""

from games.daily.models import Entry
from plainlang import shelf
from plainlang.logic.writing import to_words


def begin(visitor, game="validity"):
    response = visitor.post("daily_game", game)
    assert response.status_code == 302, response.text
    person = response.wsgi_request.user
    return Entry.objects.filter(person=person, game=game).latest("day")


def at_desk(visitor, entry, route, **data):
    return visitor.client.post(entry.url(route), data, headers={"HX-Request": "true"})


def model(entry):
    return entry.plugin.model(entry.puzzle.content, entry.textbook)


def solve(visitor, entry):
    if entry.room:
        norm = shelf.library()[entry.puzzle.content["key"]].norm
        return visitor.act(entry.room, "guess", guess=to_words(norm))
    return at_desk(visitor, entry, "daily_answer", proof=model(entry))


def result(visitor, entry):
    return visitor.client.get(entry.get_absolute_url())


def streak(visitor):
    return visitor.get("daily").context["record"].streak
