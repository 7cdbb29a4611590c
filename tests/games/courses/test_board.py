from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.actions import hours
from games.courses.hour_dashboard import Board
from games.models import Presence
from tests.courses import enrol, new_course, new_hour, record_game, signed_in
from tests.games.courses.board import intervene, players, playing, running_hour


def board_of(teacher, hour):
    return teacher.get("hour", hour.course_id, hour.pk).text


def test_before_seating_the_instructor_takes_the_register(teacher, course, students):
    hour = new_hour(course)
    refusal = teacher.post("seat_present", course.pk, hour.pk)
    assert (refusal.status_code, refusal["Moothall-Show-In"]) == (409, "notice")
    for student in students[:3]:
        teacher.post("mark_present", course.pk, hour.pk, student.pk)
    teacher.post("mark_gone", course.pk, hour.pk, students[0].pk)
    page = board_of(teacher, hour)
    assert "2 of 6 here" in page
    assert "Seat those present" in page
    assert course.code in page


def test_the_board_shows_who_is_waited_on_offline_or_without_a_table(teacher, course, students):
    hour = running_hour(teacher, course, students[:3])
    hours.arrive(hour, students[3])
    Presence.objects.all().delete()
    board = Board(hour)
    [table] = board.playing
    assert [bool(each.waited_since) for each in table.players] == [True, False, False]
    assert all(each.offline for each in table.players)
    assert [each.name for each in board.waiting] == ["Dee Dunn"]
    assert board_of(teacher, hour).count("waited on") == 1


def test_after_the_hour_hollow_and_voided_games_count_for_nothing(teacher, course, students):
    ana, ben = students[:2]
    hour = new_hour(course, stage="ended", minimum_games=2)
    played = record_game(hour, {ana: "won", ben: "lost"})
    record_game(hour, {ana: "drawn", ben: "drawn"}, team=2, hollow=True)
    intervene(teacher, record_game(hour, {ana: "won", ben: "lost"}, team=2), "void")
    assert [(each.games, each.short) for each in Board(hour).students[:3]] == [
        (1, 1),
        (1, 1),
        (0, 2),
    ]
    page = board_of(teacher, hour)
    assert page.count(">hollow draw<") == 1
    assert reverse("replay", args=[played.room.code]) in page


def test_the_number_of_queries_does_not_grow_with_the_class(teacher):
    def queries(size):
        course = new_course(teacher)
        students = enrol(course, *(f"Student {n}" for n in range(size)))
        hour = running_hour(teacher, course, students[2:])
        hours.arrive(hour, students[0])
        for pair in zip(students[::2], students[1::2], strict=True):
            intervene(teacher, record_game(hour, dict.fromkeys(pair, "drawn")), "void")
        with CaptureQueriesContext(connection) as captured:
            board_of(teacher, hour)
            teacher.get("projector", course.pk, hour.pk)
            teacher.get("course_log", course.pk)
        return len(captured)

    assert queries(4) == queries(14)


def test_the_projector_shows_the_class_and_nothing_personal(teacher, course, students):
    course.students.update(student_id="ID-4711", email="x@example.edu", letter_override="EX")
    hour = running_hour(teacher, course, students)
    overview = teacher.get("projector", course.pk, hour.pk).text
    one_table = teacher.get("projector", course.pk, hour.pk, table=1).text
    assert course.code in overview
    assert 'class="qr"' in overview
    assert all(student.name in overview for student in students)
    assert "Necessary" in one_table
    personal = ["ID-4711", "x@example.edu", ">EX<", "masthead", "csrf", "<form"]
    for page in (overview, one_table):
        for secret in [*personal, *(student.code for student in students)]:
            assert secret not in page
        # The hour's is the only clock, since a table's would show who has extra time.
        assert page.count('role="timer"') == 1
    for unknown in ("3", "x", "9" * 30):
        assert teacher.get("projector", course.pk, hour.pk, table=unknown).status_code == 404


def test_the_projector_hides_a_proof_until_all_are_in(teacher, course, students):
    hour = running_hour(teacher, course, students[:2])
    [table] = playing(hour)
    first, second = map(signed_in, players(table))
    first.act(table.room, "claim stuck", seen=0)
    second.act(table.room, "agree")
    assert first.act(table.room, "proof", proof="1 (1) zebra A").status_code == 200
    assert "zebra" not in teacher.get("projector", course.pk, hour.pk, table=1).text


def test_the_projector_withholds_a_graded_match_that_is_still_being_played(
    teacher, course, students
):
    hour = running_hour(teacher, course, students, game="plainlang", options={})
    page = teacher.get("projector", course.pk, hour.pk, table=1)
    assert "cannot be shown yet" in page.text
    assert "board" not in page.context
