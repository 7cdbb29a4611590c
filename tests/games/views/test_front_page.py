import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import opponents
from games.models import Room
from games.views.home import MOST_TABLES
from rigornomic.actions import drafting, founding
from rigornomic.proposing import drafts
from tests.assignments import hand_in, set_work
from tests.courses import new_hour, record_game, signed_in
from tests.rigornomic.scenarios import World
from tests.tables import fresh, lobby


def queries(visitor, *route, **query):
    with CaptureQueriesContext(connection) as made:
        assert visitor.get(*route, **query).status_code == 200
    return [each["sql"] for each in made]


def preview(visitor, url):
    page = visitor.client.get(url, follow=True).text
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))


def test_a_newcomer_makes_a_move_with_no_query(stranger):
    assert "Tap the missing square" in stranger.get("home").text
    assert not queries(stranger, "home") + queries(stranger, "validity:first_move", square="x")
    said = {each: stranger.get("validity:first_move", square=each).text for each in "xyz"}
    assert [each for each in said if "/path/validity/next/" in said[each]] == ["x"]
    assert stranger.get("validity:first_move", square="->").status_code == 404


def test_a_student_sees_what_waits_in_order(course, students):
    phone = signed_in(students[0])
    work = set_work(course, "Due: 2100-01-01")
    set_work(course, "Opens: 2099-01-01\nDue: 2100-01-01")
    opponents.start_set_game(phone.person, "plainlang", {}, against=None)

    def waiting():
        return [each.action for each in phone.get("home").context["waiting"]]

    assert waiting() == ["Your turn", "Go to Logic 101", "Work on Week 1", "Play today's puzzles"]
    hand_in(phone, work)
    assert "Work on Week 1" not in waiting()


def test_more_games_and_work_cost_no_more_queries(course, students):
    phone, counts = signed_in(students[0]), []
    for _ in range(2):
        for number in range(MOST_TABLES):
            set_work(course)
            founding.found(phone.person, name=f"Game {number}")
            opponents.start_set_game(phone.person, "plainlang", {}, against=None)
        phone.get("home")
        counts.append(len(queries(phone, "home")))
    assert counts[0] == counts[1]


def test_a_vote_waits_however_many_games_are_livelier(db):
    world = World(None)
    world.found()
    world.join("Ada")
    draft = drafts.Draft("Red hats", [drafts.enact(390, "Hat colour", "Hats are red.")])
    world.do("F", drafting.finalize, world.do("F", drafting.create, draft).pk, True)
    for number in range(4):
        founding.found(world.person("Ada"), name=f"Game {number}")
    first = world.browser("Ada").get("home").context["waiting"][0]
    assert (first.action, first.place) == ("Vote on Prop 1, Red hats", "Hats")


def test_a_post_starts_each_kind_of_game(stranger):
    assert "required" in stranger.post("home", game="validity", name="").text
    for way in ("computer", "coached"):
        room = stranger.post("home", **{way: "validity"}).url
        assert Room.objects.get(code=room.split("/")[-2]).coached == (way == "coached")


@pytest.mark.parametrize("tail", ["", "join/", "?watch"])
def test_a_rooms_link_has_a_preview_and_changes_nothing(ana, stranger, tail):
    room = lobby(ana, game="plainlang")
    with CaptureQueriesContext(connection) as made:
        shown = preview(stranger, room.get_absolute_url() + tail)
    assert shown["title"] == "Join a game of PLAIN LANGUAGE"
    assert shown["image"] == "http://testserver/static/plainlang/preview.png"
    assert "Ana" not in str(shown)
    assert not [each for each in made if re.match("INSERT|UPDATE|DELETE", each["sql"] or "")]
    assert fresh(room).version == room.version


def test_a_preview_tells_nothing_of_a_match_or_a_class(ana, stranger, course, students):
    room = opponents.start_set_game(ana.person, "plainlang", {"match": "free-coffee"}, None)
    shown = preview(stranger, room.get_absolute_url())
    assert shown["title"] == "Watch a game of PLAIN LANGUAGE"
    assert "coffee" not in str(shown).lower()
    graded = record_game(new_hour(course), {students[0]: "won"}).room
    assert preview(stranger, graded.get_absolute_url())["title"] == "Games of logic and law"
