"""The games that the rest of Moothall lists: a person's own, and a course's."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.urls import reverse

from games.models import Course, Person, Student
from games.play.course_parts import LinkTarget
from games.registry import Engagement
from rigornomic.actions import game_transaction
from rigornomic.models.citizens import Player
from rigornomic.models.games import Game


def engagements(person: Person) -> Iterator[Engagement]:
    for player in person.rigornomic_players.select_related("game").order_by("-game__last_entry_at"):
        game = game_transaction.catch_up(player.game)
        citizen = game.citizens.filter(player=player).first()
        needs = [need for need in game_transaction.needs_of(game, citizen) if not need.optional]
        standing = "You have no citizen now"
        if citizen:
            standing = f"You are {citizen}" + ("" if citizen.alive else ", and dormant")
        yield Engagement(
            title="Rigornomic",
            name=game.name,
            url=game.get_absolute_url(),
            standing=standing,
            waiting=tuple(need.what for need in needs),
            due=needs[0].due if needs else None,
        )
    in_class = Game.objects.filter(course__students__person=person, course__students__dropped=False)
    for game in in_class.exclude(players__person=person):
        standing = "Your course's game. You have not joined"
        url = reverse("rigornomic:join", args=[game.code])
        yield Engagement("Rigornomic", game.name, url, standing, waiting=(), due=None)


def class_panel(student: Student) -> str:
    """One query, since a whole class opens its page at once. The front page says what is due."""
    playing = Player.objects.filter(game=OuterRef("pk"), person=student.person_id)
    games = Game.objects.filter(course=student.course_id).annotate(joined=Exists(playing))
    listed = list(games.order_by("pk"))
    return render_to_string("rigornomic/class_panel.html", {"games": listed}) if listed else ""


def link_targets(course: Course) -> Iterator[LinkTarget]:
    for game in course.rigornomic_games.order_by("pk"):
        note = "A game of Rigornomic."
        if game.joining == Game.Joining.INVITED:
            note += " It was founded for invited players, so joining needs a citizen's link."
        # That page sends a citizen on to the game.
        joining = reverse("rigornomic:join", args=[game.code])
        yield LinkTarget(f"rigornomic-{game.pk}", game.name, joining, game.get_absolute_url(), note)
