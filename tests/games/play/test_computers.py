from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import registry
from games.actions import clocks, computer, cues
from games.background import search_pools
from games.models import Job, Room
from games.registry import plugin_of
from tests import chores, players
from tests.tables import fresh, lobby, outcomes
from tests.validity.table import OPTIONS, move

pytestmark = pytest.mark.second_pass


@pytest.fixture
def wait():
    """Lets so many seconds go by, with the computers' jobs done as they fall due."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:

        def let_pass(seconds):
            for _ in range(seconds):
                traveller.shift(timedelta(seconds=1))
                Job.objects.exclude(kind=cues.JOB).delete()
                chores.drain()

        yield let_pass


@pytest.fixture
def script(monkeypatch):
    def play_as(player, game="validity"):
        monkeypatch.setitem(vars(registry.table_games[game]), "player", player)

    play_as(players.rejecting)
    return play_as


def add(host, room, strength="novice"):
    seat = len(fresh(room).seated) + 1
    return host.post("add_computer", room.code, strength=strength, seat=seat)


def table(host, *guests, computers=1, game="validity"):
    room = lobby(host, *guests, game=game)
    for _ in range(computers):
        add(host, room)
    response = host.post("start_room", room.code, **(OPTIONS if game == "validity" else {}))
    assert response.status_code == 200, response.text
    return fresh(room)


def actors(room):
    return [row.seat for row in plugin_of(room).rows(room) if row.seat]


def quick_game(visitor, game="validity", name=""):
    response = visitor.post("home", name=name, computer=game)
    return Room.objects.get(code=response.url.split("/")[-2])


def test_the_host_fills_and_empties_seats(ana, ben):
    room = lobby(ana, ben)
    assert add(ben, room).status_code == 403
    assert add(ana, room, "oracle").status_code == 422
    for _ in range(2):
        ana.post("add_computer", room.code, strength="expert", seat=3)
    assert fresh(room).names == ["Ana", "Ben", "Computer"]
    assert [add(ana, room).status_code for _ in range(4)] == [200, 200, 200, 409]
    assert (
        'aria-label="here"></span><bdi>Computer</bdi> <span class="tag detail">expert'
        in ben.sees(room)
    )
    ana.post("remove_player", room.code, fresh(room).computers[0].pk)
    assert [seat.number for seat in fresh(room).computers] == [3, 4, 5]


def test_a_computer_does_not_play_solitaire(ana):
    room = lobby(ana, game="plainlang")
    add(ana, room)
    ana.post("leave_room", room.code)
    assert ana.post("start_room", room.code).status_code == 409


def test_it_moves_once_after_a_pause_however_often_its_job_runs(ana, wait, script):
    room = table(ana)
    move(ana, room, "-", "necessary")
    chores.drain()
    assert actors(room) == [1]
    wait(1)
    computer.answer_cue(f"{room.pk} 2 2 0")
    wait(10)
    assert actors(room) == [1, 2]
    assert not Job.objects.exists()


def test_people_get_time_to_challenge_before_it_moves_on(ana, ben, wait, script):
    room = table(ana, ben)
    move(ana, room, "-", "necessary")
    move(ben, room, "x", "possible")
    wait(2)
    assert actors(room) == [1, 2]
    wait(1)
    assert actors(room) == [1, 2, 3]


def test_what_it_chose_is_dropped_if_play_went_on_meanwhile(ana, wait, script, monkeypatch, caplog):
    room = table(ana)
    move(ana, room, "-", "necessary")
    compute = search_pools.compute

    def overtaken(*arguments):
        ana.act(room, "resign")
        return compute(*arguments)

    monkeypatch.setattr(search_pools, "compute", overtaken)
    wait(1)
    assert actors(room) == [1, 1]
    assert not caplog.records


def test_the_table_sees_it_thinking(ana, wait, script):
    room = table(ana)
    assert 'aria-label="thinking"' not in ana.sees(room)
    move(ana, room, "-", "necessary")
    assert 'aria-label="thinking"' in ana.sees(room)


def test_it_waits_out_a_pause(ana, wait, script):
    room = table(ana)
    move(ana, room, "-", "necessary")
    clocks.pause(room)
    wait(20)
    assert actors(room) == [1]
    clocks.resume(room)
    wait(1)
    assert actors(room) == [1, 2]


def test_a_search_that_dies_is_tried_again(ana, wait, script):
    room = table(ana)
    move(ana, room, "-", "necessary")
    script(players.crashing)
    wait(1)
    script(players.rejecting)
    wait(2)
    assert actors(room) == [1, 2]
    assert not fresh(room).finished


@pytest.mark.parametrize("player", [players.silent, players.illegal, players.impersonating])
def test_a_player_that_keeps_failing_forfeits(ana, wait, script, player):
    script(player)
    room = table(ana)
    move(ana, room, "-", "necessary")
    wait(15)
    assert outcomes(room) == ["won", "lost"]


def test_out_of_turn_it_waits_longer_and_never_sees_the_norm(ana, wait, script):
    script(players.peeking, "plainlang")
    room = table(ana, game="plainlang")
    wait(5)
    assert actors(room) == []
    wait(1)
    assert actors(room) == [2]


def test_a_match_ends_when_its_last_person_leaves(ana, wait):
    room = table(ana, computers=2, game="plainlang")
    ana.act(room, "resign")
    assert not fresh(room).finished
    wait(3)
    assert fresh(room).finished


def test_a_game_among_computers_cannot_run_for_ever(ana, wait, script, monkeypatch):
    monkeypatch.setattr(computer, "LONGEST_EXHIBITION", 4)
    room = lobby(ana)
    ana.post("leave_room", room.code)
    add(ana, room), add(ana, room)
    ana.post("start_room", room.code, **OPTIONS)
    wait(6)
    assert fresh(room).finished
    assert fresh(room).last_event == 5


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_one_tap_starts_a_game_with_no_name_and_a_second_returns_to_it(stranger, game):
    room = quick_game(stranger, game)
    assert [(seat.name, seat.strength) for seat in room.seated] == [
        ("Guest", ""),
        ("Computer", "novice"),
    ]
    assert "data-my-turn" in stranger.sees(room)
    assert quick_game(stranger, game) == room
    assert stranger.post("rename_player", room.code, name="computer").status_code == 409
    assert stranger.post("rename_player", room.code, name=" ").status_code == 422
    stranger.post("rename_player", room.code, name="Ana")
    assert (fresh(room).names[0], fresh(room).host.name) == ("Ana", "Ana")


def test_a_rematch_starts_at_once_and_can_be_stronger(ana):
    room = quick_game(ana, "plainlang")
    for asked, strength in [({}, "novice"), *(({"stronger": 1}, s) for s in ("student", "expert"))]:
        ana.act(room, "resign")
        assert "Play a stronger computer" in ana.sees(room)
        for _ in range(2):
            ana.post("rematch", room.code, **asked)
        room = Room.objects.get(follows=room)
        assert (room.phase, room.computers[0].strength) == ("moving", strength)
    ana.act(room, "resign")
    assert "Play a stronger computer" not in ana.sees(room)


def test_among_people_a_rematch_keeps_its_computer_and_names_are_fixed(ana, ben):
    room = table(ana, ben)
    assert ana.post("rename_player", room.code, name="Ben").status_code == 409
    ben.act(room, "resign")
    ana.post("rematch", room.code)
    rematch = Room.objects.get(follows=room)
    assert rematch.in_lobby
    ben.post("join_room", rematch.code, accept=1)
    assert [seat.strength for seat in fresh(rematch).seated] == ["", "novice", ""]


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_real_players_finish_a_game_with_no_action_refused(ana, wait, caplog, game):
    room = lobby(ana, game=game)
    ana.post("leave_room", room.code)
    add(ana, room), add(ana, room)
    ana.post("start_room", room.code, game=1, deal="picked", squares="- -> x x y i e")
    while not fresh(room).finished:
        assert Job.objects.exists()
        wait(1)
    assert set(actors(room)) == {1, 2}
    assert not [record for record in caplog.records if record.name == computer.__name__]
