"""A rematch is an offer."""

from itertools import permutations

import pytest

from games.engine.table import REFEREE
from tests.tables import fresh, lobby
from tests.validity.table import OPTIONS, started

ACCEPT = "Accept the rematch"


def offer(host, room):
    host.post("rematch", room.code)
    return fresh(room).rematch


def accept(player, rematch):
    return player.post("join_room", rematch.code, accept=1)


def ended(host, room):
    host.post("start_room", room.code, match="allen-1")
    host.post("end_room", room.code)
    return room


@pytest.fixture
def room(ana, ben, chi):
    room = started(ana, ben, chi, game=3, move_seconds=60)
    assert ana.post("rematch", room.code).status_code == 409
    chi.act(room, "resign")
    return room


def test_nobody_is_seated_until_they_accept(room, ana, ben, chi, outsider):
    rematch = offer(ana, room)
    assert offer(ana, room) == rematch
    assert rematch.names == ["Ana"]
    assert (rematch.validity_setup.game, rematch.move_seconds) == (3, 60)
    assert "Ben, Chi" in ana.sees(rematch)
    assert ACCEPT in ben.sees(room)
    assert ACCEPT in ben.get("my_games").text
    assert rematch.code not in outsider.sees(room) + outsider.get("my_games").text

    for _ in range(2):
        assert accept(ben, rematch)["HX-Redirect"] == rematch.get_absolute_url()
    assert ACCEPT not in ben.sees(room) + ben.get("my_games").text
    assert "Start without Chi?" in ana.sees(rematch)
    ana.post("start_room", rematch.code)
    assert (fresh(rematch).phase, fresh(rematch).names) == ("moving", ["Ben", "Ana"])
    assert "began without you" in chi.sees(room)
    assert ACCEPT not in chi.sees(room) + chi.get("my_games").text
    assert accept(chi, rematch).status_code == 409


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_seats_rotate_whoever_comes_first(ana, ben, chi, outsider, order):
    room = lobby(ana, ben, game="plainlang")
    ana.post("add_computer", room.code, strength="novice", seat=3)
    chi.post("join_room", room.code, name="Chi")
    rematch = offer(ana, ended(ana, room))
    for index in order:
        accept([ben, chi, outsider][index], rematch)
    seats = [(seat.number, seat.name) for seat in fresh(rematch).seated]
    assert seats == list(enumerate(["Ben", "Computer", "Chi", "Ana", outsider.person.name], 1))


def test_the_referee_accepts_the_referees_seat(ana, ben, chi):
    room = lobby(ana, ben, chi, game="plainlang")
    chi.post("become_referee", room.code)
    rematch = offer(ana, ended(ana, room))
    accept(chi, rematch)
    assert fresh(rematch).seat_of(chi.person).number == REFEREE


def test_the_removed_stay_out_of_every_later_rematch(ana, ben, chi, outsider):
    room = lobby(ana, ben, chi, outsider)
    ana.post("remove_player", room.code, room.seated[3].pk)
    ana.post("start_room", room.code, **OPTIONS)
    ana.post("remove_player", room.code, room.seated[2].pk)
    for _ in range(2):
        rematch = offer(ana, room)
        assert "Chi" not in ana.sees(rematch)
        for removed in (chi, outsider):
            assert ACCEPT not in removed.sees(room) + removed.get("my_games").text
            assert "removed you" in accept(removed, rematch).text
            assert removed.post("join_room", rematch.code, name="New").status_code == 403
        accept(ben, rematch)
        ana.post("start_room", rematch.code)
        ben.act(rematch, "resign")
        assert sorted(fresh(rematch).names) == ["Ana", "Ben"]
        room = rematch


def test_the_finished_game_is_pushed_whenever_its_rematch_changes(room, ana, ben):
    rematch = offer(ana, room)
    for change, button in [
        (lambda: accept(ben, rematch), "Go to the rematch"),
        (lambda: ben.post("leave_room", rematch.code), ACCEPT),
        (lambda: ana.post("close_room", rematch.code), "Review the game"),
    ]:
        version = fresh(room).version
        change()
        assert fresh(room).version > version
        assert button in ben.sees(room)
    assert rematch.code not in ben.sees(room)
    assert "Offer a rematch" in ana.sees(room)


def test_someone_whose_name_was_taken_is_asked_for_another(room, ana, ben, stranger):
    rematch = offer(ana, room)
    stranger.post("join_room", rematch.code, name="Ben")
    page = ben.client.get(accept(ben, rematch)["HX-Redirect"]).text
    assert "already called Ben" in page
    ben.post("join_room", rematch.code, name="Ben B")
    assert fresh(rematch).names == ["Ben B", "Ana", "Ben"]
