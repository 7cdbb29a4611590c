"""A large class's board is not fetched again at every move."""

from asgiref.sync import async_to_sync

from games.live import pushes
from games.sockets import consumers
from games.transport import local_sockets
from tests.guards.test_sockets import opened


def test_nudges_wait_and_a_signal_answers_them_at_once(
    transactional_db, teacher, course, students, monkeypatch
):
    monkeypatch.setattr(consumers, "STUDENTS_A_SECOND", len(students) / 3600)
    group = pushes.board_group(course.pk)

    async def watch():
        async with opened(teacher, f"/courses/{course.pk}/socket/") as socket:
            for _ in range(3):
                local_sockets.tell_group(group, {"type": "nudge"})
            assert await socket.receive_nothing(0.2)
            local_sockets.tell_group(group, {"type": "signal"})
            assert await socket.receive_from(10) == consumers.FETCH_AGAIN

    async_to_sync(watch)()


def test_a_nudge_is_passed_on_after_its_rest(transactional_db, teacher, course, students):
    async def watch():
        async with opened(teacher, f"/courses/{course.pk}/socket/") as socket:
            local_sockets.tell_group(pushes.board_group(course.pk), {"type": "nudge"})
            assert await socket.receive_from(10) == consumers.FETCH_AGAIN

    async_to_sync(watch)()
