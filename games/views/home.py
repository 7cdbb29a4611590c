"""The front page, each table game's own page, and a person's list of games."""

from collections.abc import Iterator

from django.db.models import F, Prefetch, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import registry
from games.actions import opponents, rooms
from games.engine.refusals import Refusal
from games.engine.table import Phase
from games.forms import CodeForm, NameForm
from games.lib.form_tokens import new_token
from games.limits import throttles
from games.models import Person, Room
from games.play.reminders import Reminder
from games.play.textbooks import textbook_of
from games.views.common import GUEST_NAME, form_page, person_called
from games.views.paging import page_of

MOST_TABLES = 3
"""So that the front page costs the same however many there are. My games has them all."""

_WAYS_TO_START = ("computer", "coached", "game")


@never_cache
@form_page
def home(request: HttpRequest) -> HttpResponse:
    """A code finds a room. A post opens one, or starts against the computer."""
    way = next((way for way in _WAYS_TO_START if way in request.POST), "")
    if request.POST.get(way) in registry.table_games:
        return _start(request, way, request.POST[way])
    code_form = CodeForm(request.GET if "code" in request.GET else None)
    if typed := request.GET.get("code"):
        throttles.before_typed_code(throttles.Caller.of(request), typed)
        if code_form.is_valid():
            return redirect(code_form.cleaned_data["code"])
        throttles.note_wrong_request(request)
    places = registry.places_on_path(request)
    begun = [place for place in places.values() if place.started]
    person = request.user if isinstance(request.user, Person) else None
    has_played = begun or (person and person.seats.exists())
    waiting = list(_waiting_for(person)) if person else []
    waiting += [
        Reminder(f"Next level: {place.title}", place.track.title, place.url)
        for place in begun
        if place.title
    ]
    context = {
        "code_form": code_form,
        "token": new_token(),
        "waiting": waiting,
        "first_move": "" if has_played else registry.first_moves[0],
        "games": [(game, places.get(slug)) for slug, game in registry.table_games.items()],
        "cards": registry.cards,
    }
    return render(request, "games/home.html", context)


def _start(request: HttpRequest, way: str, slug: str) -> HttpResponse:
    form = NameForm(request.POST)
    form.fields["name"].required = way == "game"
    if form.is_valid():
        name = form.cleaned_data["name"] or getattr(request.user, "name", GUEST_NAME)
        try:
            host, book = person_called(request, name), textbook_of(request)
            if way == "game":
                return redirect(rooms.open_room(host, slug, book))
            return redirect(opponents.start_game(host, slug, book, coached=way == "coached"))
        except Refusal as refusal:
            return _game_page(request, slug, form, refusal)
    return _game_page(request, slug, form)


def _waiting_for(person: Person) -> Iterator[Reminder]:
    """People at a table come first, then a class, then whatever falls due soonest."""
    turns = person.seats.filter(waited_since__isnull=False).select_related("room")
    turns = turns.order_by(F("room__deadline").asc(nulls_last=True), "-waited_since")
    for room in (seat.room for seat in turns[:MOST_TABLES]):
        title = registry.plugin_of(room).title
        yield Reminder("Your turn", title, room.get_absolute_url(), room.deadline)
    if person.is_student and not (student := person.student).dropped:
        url = reverse("classroom", args=[student.course_id])
        yield Reminder(f"Go to {student.course.name}", f"You are {student.name}", url)
    if person.is_instructor:
        yield Reminder("Go to your courses", "Teaching", reverse("courses"))
    found = [each for offer in registry.reminders for each in offer(person)]
    yield from sorted(found, key=lambda each: (each.optional, each.due is None, each.due or 0))


@never_cache
@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in registry.table_games:
        raise Http404("There is no such game.")
    return _game_page(request, slug, NameForm(initial={"name": getattr(request.user, "name", "")}))


def _game_page(
    request: HttpRequest, slug: str, form: NameForm, refusal: Refusal | None = None
) -> HttpResponse:
    game = registry.table_games[slug]
    context = {"game": game, "name_form": form, "refusal": refusal, "token": new_token()}
    context["follows_textbook"] = bool(game.textbook_options(textbook_of(request)))
    return render(request, "games/game.html", context)


@never_cache
@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    """Those waiting for me first, by deadline; then the others in play; then the finished."""
    if not isinstance(request.user, Person):
        return render(request, "games/my_games.html")
    mine = request.user.seats.all()
    listed = Room.objects.filter(Q(pk__in=mine.values("room")) | Q(host=request.user))
    setups = (f"{slug}_setup" for slug in registry.table_games)
    listed = listed.select_related(*setups).order_by("-created_at")
    # Filling the cached property saves a query for each room.
    listed = listed.prefetch_related(Prefetch("seats", to_attr="all_seats"))  # type: ignore[no-redef]
    my_turn = Q(pk__in=mine.filter(waited_since__isnull=False).values("room"))
    engagements = _engagements(request)
    context = {
        "calls": [each for each in engagements if each.waiting],
        "engagements": [each for each in engagements if not each.waiting],
        "waiting": listed.filter(my_turn).order_by(F("deadline").asc(nulls_last=True)),
        "playing": listed.exclude(my_turn).exclude(phase=Phase.FINISHED),
        "finished": page_of(request, listed.filter(phase=Phase.FINISHED)),
    }
    return render(request, "games/my_games.html", context)


def _engagements(request: HttpRequest) -> list[registry.Engagement]:
    """By deadline, and then those with none."""
    if not isinstance(request.user, Person):
        return []
    found = [each for offer in registry.engagements for each in offer(request.user)]
    return sorted(found, key=lambda each: (each.due is None, each.due))
