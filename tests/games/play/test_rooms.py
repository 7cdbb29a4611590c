import pytest

from games.actions import rooms
from games.engine.refusals import Illegal, Stale
from games.lib.form_tokens import new_token
from games.models import Person, Room
from tests.tables import Visitor, fresh, lobby, outcomes
from tests.validity.table import OPTIONS, move, started


def test_a_stranger_opens_a_room_with_only_a_name(stranger):
    response = stranger.post("home", name="  Zoë\u200b  Lee ", game="validity")
    room = Room.objects.get()
    assert response.url == room.get_absolute_url()
    assert room.names == ["Zoë Lee"]
    assert room.code in stranger.sees(room)


def test_a_guest_who_has_just_become_an_account_is_told_to_reload(db):
    guest = Person.objects.create(name="Ana")
    Person.objects.filter(pk=guest.pk).delete()
    with pytest.raises(Stale, match="another tab"):
        rooms.open_room(guest, "validity")


@pytest.mark.second_pass
def test_a_first_form_sent_twice_makes_one_guest_and_one_room(db):
    form = {"name": "Ana", "game": "validity", "token": new_token()}
    assert Visitor().post("home", **form).url == Visitor().post("home", **form).url
    assert Person.objects.count() == Room.objects.count() == 1


LINKS = [f"http://example.edu/rooms/{{}}/{rest}" for rest in ("", "join/", "?watch", "replay/#3")]


@pytest.mark.parametrize("spell", [str.lower, " - ".join, *(link.format for link in LINKS)])
def test_a_code_is_found_however_it_is_typed(ana, stranger, spell):
    room = lobby(ana)
    assert stranger.get("home", code=spell(room.code)).url == room.get_absolute_url()


def test_a_wrong_code_is_kept_beside_its_error(stranger):
    page = stranger.get("home", code="NOPE42").text
    assert "No room has this code" in page
    assert 'value="NOPE42"' in page


@pytest.mark.second_pass
def test_joining_twice_takes_one_seat(ana, ben):
    assert fresh(lobby(ana, ben, ben)).names == ["Ana", "Ben"]


def test_two_players_cannot_share_a_name(ana, stranger):
    room = lobby(ana)
    assert "already called ANA" in stranger.post("join_room", room.code, name="ANA").text


def test_a_full_table_says_so(ana, stranger):
    room = lobby(ana, *(Visitor(f"Player {n}") for n in range(5)))
    assert "full" in stranger.post("join_room", room.code, name="Late").text


def test_a_removed_player_cannot_come_back_and_the_seats_close_up(ana, ben, chi):
    room = lobby(ana, ben, chi)
    ana.post("remove_player", room.code, room.seated[1].pk)
    assert [(seat.number, seat.name) for seat in fresh(room).seated] == [(1, "Ana"), (2, "Chi")]
    assert ben.post("join_room", room.code, name="Ben").status_code == 403


def test_a_player_removed_in_play_loses(ana, ben):
    room = started(ana, ben)
    ana.post("remove_player", room.code, room.seated[1].pk)
    assert outcomes(room) == ["won", "lost"]


def test_only_the_host_runs_the_room(ana, ben):
    room = lobby(ana, ben)
    for route in ("start_room", "set_room_options", "close_room"):
        assert ben.post(route, room.code, **OPTIONS).status_code == 403
    assert ben.post("remove_player", room.code, room.seated[0].pk).status_code == 403
    assert fresh(room).in_lobby


def test_one_player_cannot_start(ana):
    assert "at least 2" in ana.post("start_room", lobby(ana).code, **OPTIONS).text


def test_a_bad_hand_picked_set_comes_back_with_the_reason(ana, ben):
    room = lobby(ana, ben)
    response = ana.post("start_room", room.code, **{**OPTIONS, "squares": "x y F"})
    assert "Game 2 has no red squares" in response.text
    assert "x y F" in response.text
    assert fresh(room).in_lobby


def test_options_and_seats_are_fixed_once_play_starts(ana, ben, chi):
    room = started(ana, ben)
    assert ana.post("set_room_options", room.code, **{**OPTIONS, "game": 3}).status_code == 409
    assert ben.post("leave_room", room.code).status_code == 409
    assert ana.post("close_room", room.code).status_code == 409
    chi.post("join_room", room.code, name="Chi")
    assert fresh(room).names == ["Ana", "Ben"]


def test_good_options_are_kept_while_the_squares_are_bad_and_nothing_starts(ana, ben):
    room = lobby(ana, ben)
    sent = {**OPTIONS, "game": 3, "squares": "x y F", "move_seconds": 60, "private": "on"}
    assert "Game 3 has no red squares" in ana.post("set_room_options", room.code, **sent).text
    room = fresh(room)
    assert (room.validity_setup.game, room.move_seconds, room.private) == (3, 60, True)
    assert 'id="id_squares_error"' in ana.get("room_options", room.code).text
    assert ana.post("start_room", room.code).status_code == 422
    with pytest.raises(Illegal, match="Squares: "):
        rooms.start(room)
    assert fresh(room).in_lobby


def test_a_start_before_the_options_have_loaded_uses_those_stored(ana, ben):
    room = lobby(ana, ben)
    ana.post("set_room_options", room.code, **{**OPTIONS, "move_seconds": 60, "loose": "on"})
    ana.post("start_room", room.code)
    room = fresh(room)
    assert (room.phase, room.move_seconds, room.validity_setup.loose) == ("moving", 60, True)


def test_my_games_puts_first_those_waiting_for_me(ana, ben, chi):
    mine = started(ana, ben)
    theirs = started(ana, chi)
    move(ana, theirs, "x", "reject")
    page = ana.get("my_games").text
    assert page.index(mine.code) < page.index("In play") < page.index(theirs.code)


def test_a_name_stays_text(ana):
    room = started(ana, Visitor("<b>Ben</b>"))
    move(ana, room, "x", "reject")
    ana.act(room, "resign")
    for page in (ana.sees(room), ana.get("replay", room.code).text, ana.get("my_games").text):
        assert "&lt;b&gt;Ben" in page
        assert "<b>Ben" not in page
