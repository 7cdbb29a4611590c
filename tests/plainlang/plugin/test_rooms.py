"""Which match a table gets, and who may see it."""

import pytest
from django.contrib.auth.hashers import make_password
from django.utils.html import escape

from games.actions import seating
from games.engine.table import REFEREE
from games.models import Person, Room
from games.registry import plugin_of
from games.templatetags.moothall import described
from plainlang import shelf
from plainlang.engine.matchfile import write_match
from plainlang.models import AuthoredMatch
from tests.courses import instructor, new_course, new_hour
from tests.tables import fresh, lobby

KEY = "allen-1"
CITATION = escape(shelf.library()[KEY].citation)


def start(host, *guests, **options):
    room = lobby(host, *guests, game="plainlang")
    response = host.post("start_room", room.code, **options)
    return fresh(room), response


def alone(player, key=KEY):
    response = player.post("plainlang:play", name=player.person.name, match=key, solo=1)
    return Room.objects.get(code=response.url.split("/")[-2])


def test_a_random_match_is_new_to_everyone_until_none_is_left(ana, ben):
    beginners = {e.key for e in shelf.entries(None) if e.difficulty == "beginner"}
    beginners -= set(shelf.daily_pool())
    dealt = []
    for _ in beginners:
        room, _ = start(ana, ben, difficulty="beginner")
        dealt.append(room.plainlang_setup.dealt)
        ana.post("end_room", room.code)
    assert sorted(dealt) == sorted(beginners)
    room, response = start(ana, ben, difficulty="beginner")
    assert room.in_lobby
    assert "Every beginner match has been seen" in response.text


def test_a_match_that_a_player_watched_needs_the_hosts_leave(ana, ben, chi):
    watched = alone(chi)
    ben.sees(watched)
    room, response = start(ana, ben, match=KEY)
    assert "has been seen by Ben" in response.text
    ana.post("start_room", room.code, match=KEY, allow_seen="on")
    assert not fresh(room).in_lobby


def test_a_player_has_no_other_way_to_the_norm_until_their_game_ends(ana, ben, chi):
    finished = alone(chi)
    chi.post("end_room", finished.code)
    room, _ = start(ana, ben, match=KEY)
    for route in ("room", "replay", "record"):
        assert ben.get(route, finished.code).status_code == 403
    assert "unfinished game" in ben.post("plainlang:play", name="Ben", match=KEY, solo=1).text
    assert CITATION not in ben.sees(room) + ben.get("plainlang:match", KEY).text
    assert ben.post("end_room", room.code).status_code == 403

    ana.post("end_room", room.code)
    assert CITATION in ben.sees(room)
    assert CITATION in ben.sees(finished)
    assert CITATION in ben.get("plainlang:match", KEY).text


def test_the_referee_takes_no_players_seat_and_stays_for_a_rematch(ana, ben, chi, outsider):
    room = lobby(ana, ben, chi, game="plainlang")
    ana.post("become_referee", room.code)
    assert (
        "already the referee" in outsider.post("join_room", room.code, name="Oz", referee="").text
    )
    assert "already the referee" in ben.post("become_referee", room.code).text
    ana.post("start_room", room.code, match=KEY)
    seats = [(seat.number, seat.name) for seat in fresh(room).all_seats]
    assert seats == [(1, "Ben"), (2, "Chi"), (REFEREE, "Ana")]
    ana.post("end_room", room.code)
    assert "takes another, at random" in ana.sees(room)
    ana.post("rematch", room.code)
    rematch = fresh(room).rematch
    for player in (ben, chi):
        player.post("join_room", rematch.code, accept=1)
    seats = [(seat.number, seat.name) for seat in fresh(rematch).all_seats]
    assert seats == [(1, "Chi"), (2, "Ben"), (REFEREE, "Ana")]
    assert rematch.plainlang_setup.match == ""
    assert "a rematch takes a random one" in ana.get("room_options", rematch.code).text


def test_validity_has_no_referee_and_no_early_end(ana, ben):
    room = lobby(ana, ben)
    assert ana.post("become_referee", room.code).status_code == 409
    assert fresh(room).names == ["Ana", "Ben"]
    ana.post("start_room", room.code, game=1, deal="raw")
    assert ana.post("end_room", room.code).status_code == 409


def test_an_unfinished_solitaire_is_taken_up_again(ana):
    assert alone(ana) == alone(ana) == alone(ana, "")


@pytest.fixture
def private(ana):
    text = write_match(shelf.library()[KEY])
    return AuthoredMatch.objects.create(
        author=ana.person, title="Mine", difficulty="easy", size=6, text=text
    )


def test_deleting_a_match_leaves_its_games_whole(ana, ben, private):
    room, _ = start(ana, ben, match=private.key, allow_seen="on")
    private.delete()
    ana.post("end_room", room.code)
    assert CITATION in ben.sees(room)


def test_only_its_author_picks_a_private_match(ben, chi, private):
    assert ben.post("plainlang:play", name="Ben", match=private.key).status_code == 404
    room, response = start(ben, chi, match=private.key)
    assert (room.in_lobby, response.status_code) == (True, 422)


@pytest.mark.parametrize("deleted", [False, True])
def test_a_lobbys_match_that_has_gone_is_never_swapped(ben, chi, private, deleted):
    rows = AuthoredMatch.objects.filter(pk=private.pk)
    rows.update(visibility="public")
    room = lobby(ben, chi, game="plainlang")
    ben.post("set_room_options", room.code, match=private.key)
    assert "Mine" in chi.sees(room)
    rows.delete() if deleted else rows.update(visibility="private")

    assert "A match that is no longer available" in chi.sees(room)
    for answer in (
        ben.get("room_options", room.code),
        ben.post("set_room_options", room.code, match=private.key, move_seconds=60),
        ben.post("start_room", room.code),
        ben.post("start_room", room.code, match=private.key, move_seconds=60),
    ):
        assert shelf.GONE in answer.text
        assert f'<option value="{private.key}" selected>' in answer.text
        assert "Mine" not in answer.text
    assert (fresh(room).in_lobby, fresh(room).move_seconds) == (True, 60)
    ben.post("start_room", room.code, match=KEY)
    assert fresh(room).plainlang_setup.dealt == KEY


@pytest.mark.parametrize("others", [[], [KEY]])
def test_an_hours_match_that_has_gone_is_never_swapped(private, others):
    teacher = instructor("Tess")
    course = new_course(teacher)
    hour = new_hour(course, "plainlang", options={"matches": [private.key, *others]})
    assert "(1 no longer available)" in described(hour)[0]
    assert "1 of this hour's matches has been deleted or made private" in seating.forecast(hour)
    shown = plugin_of(hour).hours.form(course, initial=hour.options)
    assert f'<option value="{private.key}" selected>' in str(shown["match_1"])
    sent = plugin_of(hour).hours.form(course, initial=hour.options, data={"match_1": private.key})
    assert sent.errors == {"match_1": [shelf.GONE]}


def test_a_guests_matches_follow_them_into_their_account(ana, private):
    account = Person.objects.create(name="Ana", username="ana", password=make_password("secret"))
    ana.post("sign_in", username="ana", password="secret")
    assert list(account.matches.all()) == [private]
