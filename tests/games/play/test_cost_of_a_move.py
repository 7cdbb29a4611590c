"""What a move asks of the database, and that nothing kept to save work is ever wrong."""

import pytest
from django.db import connection, transaction

from games.actions import play, presence
from games.actions.locks import changing, reread
from games.lib.form_tokens import new_token
from games.live import pushes
from games.models import Seat
from games.play import state_cache
from games.registry import plugin_of
from tests import courses, hours
from tests.tables import fresh, lobby
from tests.validity.table import OPTIONS, move, started
from validity.engine.lines import read_action

pytestmark = pytest.mark.second_pass

committing = pytest.mark.django_db(transaction=True)


def queries_of_a_move():
    """PostgreSQL gets the four writes as one."""
    return 9 if connection.vendor == "postgresql" else 12


def folded(room):
    room = fresh(room)
    state = plugin_of(room).fold(room)
    assert state == plugin_of(room).history(room).states[-1]
    return state


def connect(room, players):
    return [presence.arrive(room, player.person.pk) for player in players]


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(pushes, "send", lambda group, message, **options: messages.append(message))
    return messages


@committing
def test_a_move_is_a_few_queries_and_one_rendering_a_seat(
    ana, ben, chi, django_assert_num_queries, sent
):
    room = started(ana, ben, chi)
    connect(room, [ana, ben, chi])
    sent.clear()
    for seen, (player, square) in enumerate([(ana, "x"), (ben, "y"), (chi, "w")]):
        with django_assert_num_queries(queries_of_a_move()):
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
    with django_assert_num_queries(queries_of_a_move() + 1):
        response = players[0].act(room, "move", square=str(square), place="reject", seen=0)
    assert "Leave after this game" in response.text


@committing
def test_plain_language_also_asks_for_each_seat_whether_the_match_is_sealed(
    ana, ben, chi, django_assert_num_queries
):
    room = lobby(ana, ben, chi, game="plainlang")
    ana.post("start_room", room.code, match="allen-1")
    connect(room, [ana, ben, chi])
    with django_assert_num_queries(queries_of_a_move() + 5):
        assert ana.act(room, "play", letter="a", place="goal", seen=0).status_code == 200


@committing
def test_a_fold_catches_up_with_another_process_and_never_runs_ahead(ana, ben, monkeypatch):
    room = started(ana, ben)
    folded(room)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(state_cache, "keep", lambda *arguments: None)
        move(ana, room, "x", "reject")
    assert state_cache.recall(fresh(room)).last_event == room.last_event
    assert len(folded(room).moves) == 1
    assert not plugin_of(room).fold(room).moves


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
    assert state_cache.recall(fresh(room)) is None


@committing
def test_a_move_that_was_judged_before_a_change_pushes_that_change(ana, ben, sent):
    room = started(ana, ben)
    connect(room, [ana, ben])
    seen = reread(room)
    assert seen.names == ["Ana", "Ben"]
    with changing(room):
        room.seats.filter(number=2).update(name="Benjamin")
    play.perform(seen, read_action("1 reject x"), new_token())
    assert sent[-1]["version"] == fresh(room).version
    assert "Benjamin" in sent[-1]["boards"][str(ana.person.pk)]


@committing
def test_a_start_is_one_push_and_a_departure_waits_for_the_ticker(ana, ben, sent):
    room = lobby(ana, ben)
    _, bens = connect(room, [ana, ben])
    sent.clear()
    ana.post("start_room", room.code, **OPTIONS)
    presence.depart(bens)
    [push] = sent
    assert 'data-phase="moving"' in push["boards"][str(ben.person.pk)]
    assert fresh(room).version == push["version"] + 1
