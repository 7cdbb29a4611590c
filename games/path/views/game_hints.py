"""A game level's hints, at its table."""

from django.template.loader import render_to_string

from games import registry
from games.models import Room
from games.path.models import Climb
from games.path.trails import trail_of


def _textbook(room: Room) -> str:
    game = registry.plugin_of(room)
    options = vars(game.setup(room)).items()
    books = (book for book in registry.textbooks if game.textbook_options(book).items() <= options)
    return next(books, next(iter(registry.textbooks)))


def caption(room: Room) -> str:
    if not room.coached or room.finished or not (climb := Climb.objects.filter(room=room).first()):
        return ""
    level = trail_of(registry.tracks[climb.track], _textbook(room)).levels.get(climb.level)
    return render_to_string("path/game_hints.html", {"level": level}) if level else ""
