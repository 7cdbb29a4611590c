"""What a move asks of the database, and that nothing kept to save work is ever wrong."""

import asyncio
import threading

import pytest
from django.db import transaction

from games import folds, lanes, pushes
from games.actions import play, presence
from games.models import Seat
from games.tokens import new_token
from tests import courses, hours
from tests.tables import fresh, lobby
from tests.validity.table import move, started
from validity.engine.lines import read_action

committing = pytest.mark.django_db(transaction=True)


def folded(room):
    room = fresh(room)
    state = room.rules.fold(room)
    assert state == room.rules.history(room).states[-1]
    return state


def connect(room, players):
    for player in players:
        presence.arrive(room, player.person.pk)


@committing
def test_a_move_is_12_queries_and_one_rendering_a_seat(
    ana, ben, chi, django_assert_num_queries, monkeypatch
):
    room = started(ana, ben, chi)
    connect(room, [ana, ben, chi])
    sent = []
    monkeypatch.setattr(pushes, "send", lambda group, message, **options: sent.append(message))
    for seen, (player, square) in enumerate([(ana, "x"), (ben, "y"), (chi, "w")]):
        with django_assert_num_queries(12):
            response = player.act(room, "move", square=square, place="reject", seen=seen)
        # Each rendering has its own token.
        assert response.text == sent[seen]["boards"][str(player.person.pk)]


@committing
def test_a_ladder_table_adds_one_query(django_assert_num_queries):
    course = courses.new_course(courses.instructor("Tess"))
    students = courses.enrol(course, "Ana", "Ben", "Chi")
    hours.begin(courses.new_hour(course, options={"game": 1, "deal": "raw"}), students)
    table = hours.table_of(students[0])
    players = [courses.signed_in(each) for each in hours.players_at(table)]
    room = play.catch_up(fresh(table.room))
    connect(room, players)
    square = folded(room).mat.available[0]
    with django_assert_num_queries(13):
        response = players[0].act(room, "move", square=str(square), place="reject", seen=0)
    assert "Leave after this game" in response.text


@committing
def test_plain_language_also_asks_for_each_seat_whether_the_match_is_sealed(
    ana, ben, chi, django_assert_num_queries
):
    room = lobby(ana, ben, chi, game="plainlang")
    ana.post("start_room", room.code, match="allen-1")
    connect(room, [ana, ben, chi])
    with django_assert_num_queries(17):
        assert ana.act(room, "play", letter="a", place="goal", seen=0).status_code == 200


@committing
def test_a_fold_catches_up_with_another_process_and_never_runs_ahead(ana, ben, monkeypatch):
    room = started(ana, ben)
    folded(room)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(folds, "keep", lambda *arguments: None)
        move(ana, room, "x", "reject")
    assert folds.recall(fresh(room)).last_event == room.last_event
    assert len(folded(room).moves) == 1
    assert not room.rules.fold(room).moves


@committing
def test_an_event_that_is_rolled_back_is_not_kept(ana, ben):
    room = started(ana, ben)
    with transaction.atomic():
        play.perform(room, read_action("1 reject x"), new_token())
        folded(room)
        transaction.set_rollback(True)
    move(ana, room, "y", "reject")
    assert [str(each) for each in folded(room).mat.rejected] == ["y"]


@committing
def test_an_erasure_is_not_hidden_by_a_kept_fold(ana, ben):
    room = started(ana, ben)
    move(ana, room, "x", "reject")
    Seat.objects.filter(room=room, number=1).update(name="Erased player 1")
    assert folds.recall(fresh(room)) is None


def test_slow_work_does_not_hold_up_its_lane():
    lane, released = lanes.Lane("test", abreast=1), threading.Event()

    async def both():
        return await asyncio.gather(lane.run(released.wait, 5), lane.run(released.set))

    outcome = []
    # In a thread of its own, since a browser test may have left a loop running in this one.
    runner = threading.Thread(target=lambda: outcome.extend(asyncio.run(both())))
    runner.start()
    runner.join()
    assert outcome == [True, None]
