"""A prepared query gives what Django's own would."""

from datetime import timedelta
from itertools import count, product

import pytest
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.forms.models import model_to_dict
from django.utils import timezone

from games.db import compiled_queries
from games.models import Room, Seat, ladder_table
from games.models.rooms import room_with_code, room_with_id
from tests import courses
from tests.tables import fresh, lobby
from tests.validity.table import started

pytestmark = pytest.mark.second_pass


def test_rooms_come_with_their_set_up_and_hour(ana, ben, django_assert_num_queries):
    casual = started(ana, ben)
    course = courses.new_course(ana)
    hour = courses.new_hour(course, options={"game": 3})
    table = courses.record_game(hour, dict.fromkeys(courses.enrol(course, "Chi"), "won"))
    pairs = [(casual, casual.validity_setup), (table.room, table), (hour, hour)]
    with django_assert_num_queries(2):
        first, second = room_with_code(casual.code), room_with_id(table.room_id)
        assert ladder_table(first) is None
        found = [(first, first.validity_setup), (second, second.table), (second.table.hour,) * 2]
    for expected, got in zip(pairs, found, strict=True):
        assert list(map(model_to_dict, got)) == list(map(model_to_dict, expected))


def test_an_instance_is_like_one_that_django_would_make(ana):
    room = lobby(ana)
    ours, theirs = room_with_id(room.pk), fresh(room)
    assert vars(ours).keys() == vars(theirs).keys()
    assert ours.validity_setup.room is ours
    ours.private = True
    ours.save()
    assert list(Room.objects.values_list("pk", "private")) == [(room.pk, True)]


def test_a_key_is_a_value_and_never_sql(ana):
    lobby(ana)
    for code in ("", " Key %_ 0 ", "' OR ''='", "%s"):
        assert room_with_code(code) is None


def test_an_update_writes_the_named_fields_of_one_row(ana, ben):
    room, other = lobby(ana), lobby(ben)
    room.deadline, room.time_left, room.private = timezone.now(), timedelta(seconds=5), True
    compiled_queries.write(compiled_queries.updating(room, "deadline"))
    assert (fresh(room).deadline, fresh(room).private) == (room.deadline, False)
    compiled_queries.write(compiled_queries.updating(room))
    assert model_to_dict(fresh(room)) == model_to_dict(room)
    assert Room.objects.get(pk=other.pk).deadline is None


def test_an_expired_session_signs_nobody_in(ana):
    room = lobby(ana)
    assert ana.get("room_options", room.code).status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert ana.get("room_options", room.code).status_code == 403


def test_keys_go_to_their_own_places_and_tuples_are_converted(ana, ben):
    rooms = [lobby(ana, ben), lobby(ben, ana)]

    def seats(person_id, room_id):
        chosen = Seat.objects.filter(room=room_id, person__gte=person_id, removed=False)
        return chosen.values_list("room__created_at", "name", "removed")

    ready = compiled_queries.by_id(seats)
    for keys in product([ana.person.pk, ben.person.pk, 0], [room.pk for room in rooms]):
        assert ready(*keys) == list(seats(*keys))
    assert ready(ben.person.pk, rooms[1].pk) == [(rooms[1].created_at, "Ben", False)]


def test_writes_sent_together_keep_their_order_and_their_text(ana):
    room = lobby(ana)
    seat = Seat(room=room, number=2, name="%s'); -- \\")
    writes = [compiled_queries.inserting(seat)]
    for room.version in (7, 5):
        writes.append(compiled_queries.updating(room, "version"))
    compiled_queries.write(*writes)
    assert (fresh(room).names, fresh(room).version) == (["Ana", seat.name], 5)


ROOMS = Room.objects.all()
CLOCK = count()


@pytest.mark.parametrize(
    "build",
    [
        lambda code: ROOMS.filter(code__startswith=code),
        lambda code: ROOMS.filter(code__icontains=code),
        lambda code: ROOMS.filter(code=code.upper()),
        lambda code: ROOMS.filter(code=code.strip()),
        lambda code: ROOMS.filter(Q(code=code) | Q(code__endswith=code)),
        lambda code: ROOMS.filter(code=code, version__lt=next(CLOCK)),
        lambda code: ROOMS.filter(code=code).values("pk"),
        lambda code: ROOMS.filter(code=code).values_list("pk", flat=True),
        lambda code: ROOMS.filter(code=code).values_list("pk", named=True),
        lambda code: ROOMS.filter(code=code).values_list("game").order_by("pk").distinct(),
        lambda code: ROOMS.filter(code=code).prefetch_related("seats"),
        lambda code: ROOMS.filter(code=code).extra(select={"one": "1"}),
        lambda code: ROOMS,
    ],
)
def test_a_query_that_cannot_be_compiled_once_is_refused(db, build):
    with pytest.raises(TypeError, match="This query"):
        compiled_queries.by_text(build)("ABCDEF")


@pytest.mark.parametrize(
    "build",
    [
        lambda n: ROOMS.filter(pk=n - 1),
        lambda n: ROOMS.filter(pk__range=(n - 5, n)),
        lambda n: ROOMS.filter(code=n),
        lambda n: ROOMS.filter(pk=n)[:n],
    ],
)
def test_an_id_that_is_worked_on_is_refused(db, build):
    with pytest.raises(TypeError, match="This query"):
        compiled_queries.by_id(build)(1)


def test_a_missing_key_is_refused(db):
    with pytest.raises(TypeError, match="None"):
        compiled_queries.by_id(lambda room_id: ROOMS.filter(follows=room_id))(None)
