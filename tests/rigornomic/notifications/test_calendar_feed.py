from datetime import datetime

from icalendar import Calendar

from rigornomic.actions import trials
from rigornomic.models.games import Game
from tests.rigornomic.legislating import legislate
from tests.rigornomic.reach import ACCEPT_BY, draw_judge, own, settings_page
from tests.tables import Visitor


def events(world, name):
    response = Visitor().get("rigornomic:feed", own(world, name).feed_key)
    assert response["Content-Type"].startswith("text/calendar")
    assert all(len(line) <= 75 for line in response.content.split(b"\r\n"))
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_feed_has_ones_own_deadlines_and_an_amendment_moves_the_same_event(world):
    case = draw_judge(world)
    (event,) = events(world, "Ben")
    assert event.decoded("dtend") == datetime.fromisoformat(ACCEPT_BY)
    assert event["summary"] == "Accept CFJ #1 as its judge (Hats)"
    assert event["url"].endswith(case.get_absolute_url())
    assert events(world, "Cy") == []

    legislate(world, {"accept_days": 4})
    (moved,) = events(world, "Ben")
    assert moved["uid"] == event["uid"]
    assert (moved.decoded("dtend") - event.decoded("dtend")).days == 1

    world.do("Ben", trials.accept, case.pk)
    (decide,) = events(world, "Ben")
    assert decide["uid"] != event["uid"]


def test_a_name_stays_text(world):
    draw_judge(world)
    Game.objects.update(name="Hüte; a,b\r\nEND:VEVENT")
    (event,) = events(world, "Ben")
    assert event["summary"].endswith("(Hüte; a,b  END:VEVENT)")


def test_renewing_ends_the_old_address(world):
    old = own(world, "Ben").feed_key
    settings_page(world, "Ben", "renew_feed")
    assert Visitor().get("rigornomic:feed", old).status_code == 404
    assert events(world, "Ben") == []
