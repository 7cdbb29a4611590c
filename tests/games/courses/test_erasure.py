import csv
import importlib
import io

import pytest
from django.apps import apps
from django.db import connection

from games.courses.standings import standings
from games.models import Hour, Person, Placing, Student, Table
from games.registry import plugin_of
from plainlang.models import Notepad
from tests.courses import enrol, new_hour, record_game, signed_in
from tests.games.courses.board import intervene
from tests.tables import Visitor, fresh, lobby, outcomes
from tests.validity.table import move, started
from validity.models import Draft

pytestmark = pytest.mark.second_pass

IDS = {"student_id": "70041977", "username": "zquill", "email": "zq@campus.example"}
TRACES = ["zelda", "quillfeather", "zellie", *IDS.values()]


def traces():
    """The tables that hold her name or an id."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            text = repr(cursor.fetchall()).casefold()
            found |= {table for trace in TRACES if trace in text}
    return found


@pytest.fixture
def zelda(teacher, course, students):
    """She came as a guest, won a run-off, played a real game, and is named in the log."""
    (zelda,) = enrol(course, "Zelda Quillfeather")
    Student.objects.filter(pk=zelda.pk).update(**IDS, list_cells={"SIS User ID": "70041977"})
    phone = Visitor("Zellie")
    lobby(phone, game="plainlang")
    phone.post("enter", zelda.code)
    ana, ben, chi = students[:3]
    hour = new_hour(course, stage="ended", hitch="Zelda Quillfeather has seen every match.")
    runoff = record_game(hour, {zelda: "won", ben: "lost", chi: "drawn"})
    Notepad.objects.create(seat=runoff.room.seated[0], text="Zelda's notes")
    record_game(hour, {ben: "won", chi: "lost"}, team=1)

    players = signed_in(zelda), signed_in(ana)
    room = started(*players)
    move(players[0], room, "i", "necessary")
    players[1].act(room, "claim stuck", seen=1)
    players[0].act(room, "agree")
    Draft.objects.update_or_create(seat=room.seated[0], defaults={"text": "by zquill"})
    for player, proof in zip(players, ["Zelda Quillfeather 70041977", "Ana's try"], strict=True):
        player.act(room, "proof", proof=proof)
    assert fresh(room).finished
    table = Table.objects.create(
        hour=hour, room=room, number=3, round=3, closed_at=fresh(room).finished_at
    )
    for seat, student in zip(fresh(room).seated, (zelda, ana), strict=True):
        Placing.objects.create(
            table=table, student=student, seat=seat.number, team=2, live=False, outcome=seat.outcome
        )
    for student, reason in ((zelda, "Letter"), (ana, "Works with ZELDA (zq@campus.example)")):
        teacher.post("set_extra_time", course.pk, student.pk, time_percent=150, reason=reason)
    return zelda


def test_an_export_has_her_data_and_no_classmates(teacher, course, zelda):
    response = teacher.get("export_student", course.pk, zelda.pk)
    data = response.json()
    assert data["student"].items() >= IDS.items()
    assert [game["ladder"] is None for game in data["games"]] == [True, False, False]
    assert data["games"][1]["drafts"][0]["text"] == "Zelda's notes"
    assert data["games"][2]["actions"]
    assert data["grade"]["letter"] == standings(course)[zelda.pk].grade.letter != ""
    assert [each["reason"] for each in data["interventions"]] == ["Letter"]
    assert "Ana" not in response.text


def test_erasing_leaves_no_trace_and_no_classmate_changed(teacher, course, students, zelda):
    before = standings(course)
    del before[zelda.pk]
    teacher.post("erase_student", course.pk, zelda.pk)
    assert {"games_student", "games_seat", "games_hour", "games_intervention"} <= traces()
    assert {"validity_event", "validity_draft", "plainlang_notepad"} <= traces()
    teacher.post("archive_course", course.pk)
    teacher.post("erase_student", course.pk, zelda.pk, confirmed="on")
    assert traces() == set()
    assert not Person.objects.filter(pk=zelda.person_id).exists()
    assert standings(course) == before
    assert Hour.objects.get().hitch == "(erased) has seen every match."
    ana, room = signed_in(students[0]), Table.objects.get(number=3).room
    assert "Erased player 1" in ana.get("replay", room.code).text
    assert plugin_of(room).read_record(ana.get("record", room.code).text).names[1] == "Ana Abe"


def test_a_casual_game_goes_on_without_her(teacher, course, students, outsider):
    ana = students[0]
    playing, waiting = started(outsider, signed_in(ana)), lobby(outsider, signed_in(ana))
    teacher.post("erase_student", course.pk, ana.pk, confirmed="on")
    assert fresh(playing).names == ["Oz", "Erased player 2"]
    assert outcomes(playing)[0] == "won"
    assert fresh(waiting).names == ["Oz"]


def erase(teacher, student, **data):
    response = teacher.post("erase_student", student.course_id, student.pk, confirmed="on", **data)
    assert response.status_code == 302


def letters(course):
    return [each.grade.letter for each in standings(course).values()][:3]


@pytest.fixture
def replayed(teacher, course, students):
    """A run-off that was overruled to have no winner, and then played again."""
    ana, ben, chi = students[:3]
    hour = new_hour(course, stage="ended")
    first = record_game(hour, {ana: "won", ben: "lost", chi: "middle"})
    intervene(teacher, first, "overrule", seat_1="lost", seat_2="middle", seat_3="middle")
    record_game(hour, {ana: "won", ben: "lost", chi: "middle"})
    return chi


def test_erasing_the_middle_man_of_an_overruled_runoff_changes_no_grade(teacher, course, replayed):
    assert letters(course)[:2] == ["A", "F"]
    erase(teacher, replayed)
    assert letters(course)[:2] == ["A", "F"]
    text = teacher.get("games_csv", course.pk).content.decode("utf-8-sig")
    rows = [row for row in csv.DictReader(io.StringIO(text)) if row["seat"] == "3"]
    assert [(row["name"], row["student_id"], row["outcome"]) for row in rows] == [
        ("Erased player 3", "", "middle")
    ] * 2
    assert "An erased student was the middle-man" in teacher.get("course_log", course.pk).text
    for route in ("mistakes", "gradebook", "ladder"):
        assert teacher.get(route, course.pk).status_code == 200


def test_an_erasure_by_the_first_release_keeps_the_grades_that_it_gave(teacher, course, replayed):
    erase(teacher, replayed)
    Placing.objects.filter(student=None).delete()
    migration = importlib.import_module("games.migrations.0004_place_erased_seats")
    migration.place_erased_seats(apps, connection.schema_editor())
    assert [each.outcome for each in Placing.objects.filter(student=None)] == ["", "middle"]
    assert letters(course)[:2] == ["C", "C"]


def test_a_word_that_is_also_a_name_goes_only_if_the_instructor_says(teacher, course, students):
    (will,) = enrol(course, "Will May")
    titles = ["Week 1 (May group)", "Make-up for Will", "For WILL MAY, who will be late"]
    week, make_up, _ = [new_hour(course, title=title) for title in titles]
    page = teacher.get("erase_student", course.pk, will.pk).text
    assert all(f"hour-{each.pk}-title" in page for each in (week, make_up))
    erase(teacher, will, theirs=[f"hour-{make_up.pk}-title"])
    assert [hour.title for hour in course.hours.all()] == [
        "Week 1 (May group)",
        "Make-up for (erased)",
        "For (erased), who will be late",
    ]
