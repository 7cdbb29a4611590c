"""Which grades are released to the test platform, and when, as an instructor sees it."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import registry
from games.actions import erasure, interventions, new_term
from games.assignments.actions import granting, hand_marking
from games.assignments.models import Attempt
from games.courses import student_export
from games.engine.table import Outcome
from games.lti.actions import grades_release
from games.lti.models import Member, Release, ReleasedGrade, SentScore
from games.models import Job, Student
from tests.assignments import hand_in, set_work
from tests.chores import drain
from tests.courses import signed_in
from tests.games.courses.test_gradebook import words
from tests.games.lti.conftest import COURSE
from tests.games.lti.graded_class import BOTH

pytestmark = pytest.mark.second_pass


def test_nothing_goes_until_it_is_released_and_then_only_once(room, system):
    assert "Nothing has been sent." in room.page()
    room.choose("held")
    room.wait()
    assert not system.requests
    assert not Job.objects.exists()
    room.choose()
    assert system.gradebook(COURSE) == {"Ladder": BOTH}
    assert system.scores[0] | {"timestamp": "", "lineItem": ""} == {
        "userId": "ana",
        "scoreGiven": 95,
        "scoreMaximum": 100,
        "timestamp": "",
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "lineItem": "",
    }
    asked = len(system.requests)
    room.wait()
    assert len(system.requests) == asked
    page = room.page()
    assert "95 of 100 Sent on" in page
    assert "Chi Cole Ladder No grade yet" in page
    assert "keep grades up to date in the learning system: “Ladder”" in room.page("course_log")


@pytest.mark.parametrize("mode", ["once", "live"])
def test_corrections_go_at_once(room, mode, django_capture_on_commit_callbacks):
    room.choose(mode)
    turned = {1: Outcome.LOST, 2: Outcome.WON}
    for correct, expected in [
        (lambda: interventions.overrule(room.order(), room.table, turned), {"ana": 50, "ben": 95}),
        (lambda: room.override(room.chi, "B"), {"ana": 50, "ben": 95, "chi": 85}),
        (lambda: room.override(room.ana, "EX"), {"ben": 95, "chi": 85}),
        (lambda: interventions.void(room.order(), room.table), {"chi": 85}),
        (lambda: room.weigh(20), {"chi": 17}),
    ]:
        with django_capture_on_commit_callbacks(execute=True):
            correct()
        room.wait(0)
        assert room.column() == expected
    assert [item["scoreMaximum"] for item in room.system.line_items] == [20]
    assert "Excuse them there too" in room.page()
    assert "Ben Bell Ladder Cleared" in room.page()


def test_after_one_release_new_work_waits_and_both_pages_say_so(room):
    room.choose("once")
    room.play(room.chi, room.ana)
    room.play(room.chi, room.ana)
    room.override(room.ben, "C")
    room.wait()
    assert room.column() == {"ana": 95, "ben": 75}
    for route in ("lti:grades", "gradebook"):
        assert "out of date for 2 students" in room.page(route)
    assert "Ben Bell" not in room.page(trouble="")
    room.choose("once")
    assert room.column() == {"ana": 85, "ben": 75, "chi": 95}
    assert "out of date" not in room.page("gradebook")
    room.choose("held")
    room.override(room.ben, "A")
    room.wait()
    assert room.column()["ben"] == 75
    assert "out of date for 1 student." in room.page("gradebook")


@pytest.mark.parametrize("mode", ["once", "live"])
def test_a_deadline_a_mark_and_an_extension(room, mode):
    room.weigh(60, assignments=40)
    work = set_work(room.course)
    work.due_at = timezone.now() + timedelta(hours=1)
    work.save()
    hand_in(signed_in(room.ana), work)
    room.choose(assignments="Homework", total="All")
    assert room.column("Homework") == {}
    room.wait(3700)
    assert room.column("Homework") == {"ana": 40, "ben": 0, "chi": 0}
    assert room.column("All") == {"ana": 97, "ben": 30, "chi": 0}
    room.choose(mode, assignments="Homework")
    hand_marking.give_mark(Attempt.objects.get(), room.teacher.person, 50, "")
    later = {"due_at": timezone.now() + timedelta(days=1)}
    granting.extend(work, room.teacher.person, room.ben, later, "Ill")
    room.wait()
    assert room.system.gradebook(COURSE) == {"Homework": {"ana": 20, "chi": 0}, "All": {}}


def test_a_slow_reckoning_does_not_undo_a_later_one(room, monkeypatch):
    room.choose()
    reckon = grades_release.course_grades

    def overtaken(course, weights):
        old = reckon(course, weights=weights)
        monkeypatch.setattr(grades_release, "course_grades", reckon)
        room.override(room.ana, "D")
        grades_release.reckon(Release.objects.get())
        return old

    monkeypatch.setattr(grades_release, "course_grades", overtaken)
    room.clock.shift(301)
    grades_release.reckon(Release.objects.get())
    assert ReleasedGrade.objects.get(student=room.ana).points == 65


def test_dropped_unmatched_rematched_and_erased_students(room, system):
    Member.objects.filter(subject="ben").update(student=None)
    room.choose("once")
    assert room.column() == {"ana": 95}
    assert "Not matched" in room.page()
    Member.objects.filter(subject="ana").update(student=None)
    Member.objects.filter(subject="ben").update(student=room.ben)
    room.wait()
    assert room.column() == {"ben": 50}
    Student.objects.filter(pk=room.ben.pk).update(dropped=True)
    room.override(room.ben, "A")
    room.wait()
    assert room.column() == {"ben": 50}
    assert "Dropped Sent 50 of 100" in room.page()
    kept = json.loads(json.dumps(student_export.data_of(room.ben)["grades_sent"], default=str))
    assert [row["points"] for row in kept["released"] + kept["sent"]] == [95, 50]
    erasure.erase(room.ben, room.teacher.person)
    room.wait()
    assert [score.member.subject for score in SentScore.objects.all()] == ["ana"]
    assert ReleasedGrade.objects.count() == 2


def test_a_copy_and_an_unlinked_course_send_nothing(room, linked):
    room.choose()
    copy = new_term.copy_course(room.course, "Next term", timezone.now().date())
    assert not Release.objects.filter(course=copy)
    assert not copy.lti_contexts.exists()
    assert "learning system" not in words(room.teacher.get("gradebook", copy.pk))
    linked.course = None
    linked.save()
    room.override(room.ana, "F")
    room.wait()
    assert room.column() == BOTH
    assert not Job.objects.exists()
    assert Release.objects.get().mode == "held"


def test_a_restore_waits_for_the_instructor_and_then_replaces_everything(room, system):
    room.choose()
    stamp = (timezone.now() + timedelta(seconds=5)).isoformat()
    system.scores += [system.scores[0] | {"userId": s, "timestamp": stamp} for s in ("ben", "chi")]
    for adjust in registry.restorations:
        adjust()
    room.wait()
    assert room.column() == {"ana": 95, "ben": 95, "chi": 95}
    assert "restored from a backup" in room.page("gradebook")
    room.choose()
    assert room.column() == BOTH
    assert "restored" not in room.page()


def test_bad_choices_lose_nothing_and_a_platform_may_take_no_grades(room, linked, system):
    room.weigh(60, assignments=40)
    assert "Tick at least one column" in room.post(mode="live").text
    same = {"send_ladder": "on", "send_total": "on", "name_ladder": "Mine", "name_total": "mine "}
    answer = room.post(mode="once", **same)
    assert answer.status_code == 422
    assert 'value="Mine"' in answer.text
    assert "Another column has this name" in answer.text
    assert not Release.objects.exists()
    linked.scopes = []
    linked.save()
    room.choose()
    assert not system.requests
    assert "does not let Moothall make columns" in room.page()


def test_the_page_and_an_idle_round_take_as_many_queries_for_300(room):
    def queries():
        room.choose()
        room.clock.shift(301)
        with CaptureQueriesContext(connection) as made:
            drain()
            page = room.page()
        return len(made), page

    few, _ = queries()
    room.add(*(f"S{number} Last" for number in range(297)))
    many, page = queries()
    assert many == few
    assert page.count("No grade yet") == 298


def test_the_gradebook_works_its_grades_out_once(room, monkeypatch):
    room.weigh(60, class_hours=40)
    room.choose(total="All")
    part, asked = registry.grade_parts["class_hours"], []
    items = part.items
    monkeypatch.setattr(part, "items", lambda *given: asked.append(given) or items(*given))
    assert "Ana Abe 97" in room.page("gradebook")
    assert len(asked) == 1
