from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from rigornomic.actions import citizens, impeachment, notices, trials
from rigornomic.models.citizens import Participation
from rigornomic.models.games import Game
from rigornomic.plugin.reports import engagements
from rigornomic.text.time_wording import readings, span_in_words
from tests.rigornomic.proposers import hats, propose
from tests.rigornomic.reach import draw_judge, settings_page
from tests.rigornomic.scenarios import CAST
from tests.tables import Visitor


def opened(world, browser, accept="text/html"):
    response = browser.client.get(world.game.get_absolute_url(), headers={"Accept": accept})
    assert response.status_code == 200
    return response


def news(response):
    return [entry.effect for entry in response.context["entries"]][: response.context["missed"]]


def test_needs_come_by_deadline_with_time_left_and_the_penalty(world):
    world.do("Cy", impeachment.impeach, world.game.offices.last().pk)
    draw_judge(world)
    page = opened(world, world.browser("Ben"))
    assert [need.what.split()[0] for need in page.context["needs"]] == ["Accept", "Vote"]
    assert "3 days 14 hours</span> left" in page.text
    assert "If you do not, you go dormant." in page.text
    assert [each.what for each in page.context["upcoming"]] == [
        "Time runs out for Ben to accept CFJ #1",
        "The impeachment vote on the Poobah of Stasis Aversion ends",
    ]
    assert page.context["upcoming"][0].due == world.game.next_due


def test_times_are_in_the_browsers_zone_until_another_is_chosen(world):
    draw_judge(world)
    ben = world.browser("Ben")
    assert "Tue 19 Jan, 00:00 PST</time>" in opened(world, ben).text
    ben.client.cookies["moothall_zone"] = "Europe/Paris"
    assert '09:00 CET <span class="game-time">(00:00 game time)' in opened(world, ben).text
    settings_page(world, "Ben", "zone", zone="Pacific/Honolulu")
    assert 'Mon 18 Jan, 22:00 HST <span class="game-time">(Tue 00:00' in opened(world, ben).text


@pytest.mark.parametrize("zone", ["../../etc/passwd", "Mars/Olympus", "America", ""])
def test_an_unknown_zone_gives_the_games(world, zone):
    ben = world.browser("Ben")
    ben.client.cookies["moothall_zone"] = zone
    assert "PST</time>" in opened(world, ben).text


def test_the_doubled_hour_is_told_apart_and_another_year_is_named():
    zone, now = ZoneInfo("America/Los_Angeles"), datetime(2026, 1, 9, tzinfo=UTC)
    shown = [readings(datetime(2027, 11, 7, h, 30, tzinfo=UTC), zone, zone, now) for h in (8, 9)]
    assert shown == [("Sun 7 Nov 2027, 01:30 PDT", ""), ("Sun 7 Nov 2027, 01:30 PST", "")]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "under a minute"), (119, "1 minute"), (7260, "2 hours 1 minute"), (89999, "1 day")],
)
def test_time_left_is_rounded_down(seconds, words):
    assert span_in_words(timedelta(seconds=seconds)) == words


def test_the_news_outlasts_reloads_and_live_fetches(world):
    ben = world.browser("Ben")
    opened(world, ben)
    world.at("2027-01-16T10:00:00-08:00").do("Ada", citizens.parent)
    first = news(opened(world, ben))
    assert len(first) == 1
    assert news(opened(world.at("2027-01-16T10:05:00-08:00"), ben)) == first
    world.at("2027-01-16T20:00:00-08:00").do("Cy", citizens.parent)
    second, *rest = news(opened(world, ben, accept="*/*"))
    assert rest == first
    assert news(opened(world.at("2027-01-17T10:00:00-08:00"), ben)) == [second]


def test_the_news_is_bounded(world):
    ben = world.browser("Ben")
    opened(world, ben)
    for state in [Participation.DORMANT, Participation.ALIVE] * 12:
        world.do("Ada", citizens.fiat, state)
    page = opened(world.at("2027-01-16T10:00:00-08:00"), ben)
    assert len(news(page)) == 20
    assert "4 more in the log" in page.text


def test_a_founder_is_told_what_to_do_first(site):
    site.found()
    assert "Invite the other players" in opened(site, site.browser("F")).text


def test_a_race_leads_with_a_move_and_how_to_score_and_not_with_petitions(site):
    site.found(quick_start="sprint")
    for name in CAST:
        site.join(name)
    page = opened(site, site.browser("Eve"))
    assert (page.context["needs"], len(page.context["offers"])) == ([], 2)
    order = ["Propose a change", "First to 30", "How to score", "Stand for"]
    assert sorted(order, key=page.text.index) == order
    assert [(way.amount, way.occasion) for way in page.context["race"].ways] == [
        ("+10", "Your proposal passes"),
        ("+1", "You vote on a proposal"),
        ("+3", "You judge a case"),
        ("\N{MINUS SIGN}2", "Your proposal fails"),
    ]
    assert [str(row.citizen) for row in page.context["race"].rows] == ["Ada", "Ben", "Cy", "Eve"]
    assert [each.waiting for each in engagements(site.person("Eve"))] == [()]


def test_the_way_to_score_shows_dice_and_periods(site):
    site.found(quick_start="dice")
    race = opened(site, site.browser("F")).context["race"]
    assert (race.goal, race.ways[2].amount, race.ways[2].occasion) == (200, "+2d6", "Every 7 days")


def test_a_penalty_comes_before_a_vote_that_ends_with_it(site):
    site.found(quick_start="race")
    site.join("Ben")
    propose(site, "F", hats(320))
    site.do("F", trials.file, "Hats are red.", "", [])
    accept, vote = opened(site, site.browser("Ben")).context["needs"]
    assert (accept.due, accept.what) == (vote.due, "Accept CFJ #1 as its judge")


def test_a_reader_is_told_how_to_join(site):
    site.found(public=True)
    assert "ask any citizen" in opened(site, Visitor()).text
    Game.objects.update(joining=Game.Joining.ANYONE)
    assert "Join this game" in opened(site, Visitor()).text
    for route in ("notices", "preferences"):
        assert Visitor("Zed").get(f"rigornomic:{route}", site.game.code).status_code == 403


@pytest.mark.parametrize("back", ["notices/", None])
def test_a_dormant_citizen_wakes_from_any_page_and_stays_in_the_game(world, back):
    world.do("Ben", citizens.fiat, Participation.DORMANT)
    ben, game = world.browser("Ben"), world.game
    assert "Wake up" in ben.get("rigornomic:notices", game.code).text
    assert ben.get("rigornomic:citizens", game.code).text.count('id="wake"') == 1
    wanted = game.get_absolute_url() + back if back else "//elsewhere.example/"
    response = ben.post("rigornomic:home", game.code, action="wake", back=wanted)
    assert response.url == game.get_absolute_url() + (back or "")
    assert world.citizen("Ben").alive


@pytest.mark.second_pass
def test_notices_are_private_and_read_one_by_one_or_all_at_once(world):
    ben, code, citizen = world.browser("Ben"), world.game.code, world.citizen("Ben")
    unread = citizen.player.notices.filter(read=False)
    case = draw_judge(world)
    drawn = unread.first()
    assert world.browser("Cy").get("rigornomic:notice", code, drawn.pk).status_code == 404
    assert ben.get("rigornomic:notice", code, drawn.pk).url == case.get_absolute_url()
    assert drawn not in unread.all()

    notices.tell_of(case, "<b>Seen</b>", [citizen, citizen])
    page = ben.get("rigornomic:notices", code)
    assert page.text.count("&lt;b&gt;Seen") == 1
    notices.tell_of(case, "Unseen", [citizen])
    assert ben.post("rigornomic:notices", code, action="read", up_to="x").status_code == 409
    ben.post("rigornomic:notices", code, action="read", up_to=page.context["latest_unread"].pk)
    assert [notice.text for notice in unread.all()] == ["Unseen"]
    assert '<span class="count">1<' in opened(world, ben).text


def test_opening_a_notices_subject_reads_it_but_a_pages_own_refresh_does_not(world):
    ben, case, player = world.browser("Ben"), draw_judge(world), world.citizen("Ben").player
    unread, url = player.notices.filter(read=False), case.get_absolute_url()
    notices.mark_read(player, unread.first().pk)
    notices.tell_of(case, "News", [world.citizen("Ben")])
    notices.tell_of(world.game.rules.first(), "Other news", [world.citizen("Ben")])
    assert '<span class="count">2<' in ben.client.get(url, HTTP_ACCEPT="*/*").text
    assert '<span class="count">1<' in ben.client.get(url, HTTP_ACCEPT="text/html").text
    assert [notice.text for notice in unread] == ["Other news"]


def test_a_mistyped_address_is_explained_in_plain_words(world):
    page = world.browser("Ben").get("rigornomic:home", "nosuchgame")
    assert page.status_code == 404
    assert "Check the link for a slip" in page.text
