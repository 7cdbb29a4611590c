"""Whatever happens in whatever order, the platform's gradebook ends up as ours."""

from datetime import datetime
from itertools import pairwise

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from games.actions import interventions
from games.courses.course_grades import Weights, course_grades
from games.models import Course, Student, Table
from tests.games.lti.conftest import COURSE

WHO = st.integers(0, 2)
LABELS = {"ladder": "Ladder", "total": "All"}


@pytest.mark.usefixtures("clock")
def test_the_gradebook_converges(room, system):
    students = [room.ana, room.ben, room.chi]

    class Term(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            for kept in (system.line_items, system.scores, system.requests):
                kept.clear()
            room.choose()

        @rule(winner=WHO, step=st.integers(1, 2))
        def play(self, winner, step):
            room.play(students[winner], students[(winner + step) % 3])

        @rule()
        def void(self):
            if table := Table.objects.filter(voided=False).last():
                interventions.void(room.order(), table)

        @rule(who=WHO, letter=st.sampled_from(["", "B", "EX"]))
        def override(self, who, letter):
            if Student.objects.get(pk=students[who].pk).letter_override != letter:
                room.override(students[who], letter)

        @rule(ladder=st.sampled_from([30, 100]), hours=st.sampled_from([0, 10]))
        def weigh(self, ladder, hours):
            room.weigh(ladder, class_hours=hours)

        @rule(mode=st.sampled_from(["held", "once", "live"]), total=st.booleans())
        def choose(self, mode, total):
            room.choose(mode, **(LABELS if total else {"ladder": "Ladder"}))

        @rule(
            where=st.sampled_from(["scores", "line_items"]),
            how=st.sampled_from(["fail", "lose", "throttle", "garbage", "hostile"]),
            times=st.integers(1, 4),
        )
        def misbehave(self, where, how, times):
            system.misbehave(where, how, times)
            room.post(again="all")
            room.wait(0)

        @rule(seconds=st.sampled_from([-900, 31, 301]))
        def wait(self, seconds):
            room.wait(seconds)

        @invariant()
        def nothing_is_doubled_and_stamps_rise(self):
            tags = [item["tag"] for item in system.line_items]
            assert len(tags) == len(set(tags))
            posted = [each for each in system.requests if each.path.endswith("/scores")]
            for cell in {(each.path, each.json["userId"]) for each in posted}:
                stamps = [
                    int(datetime.fromisoformat(each.json["timestamp"]).timestamp())
                    for each in posted
                    if (each.path, each.json["userId"]) == cell
                ]
                assert all(earlier < later for earlier, later in pairwise(stamps))

        def teardown(self):
            try:
                system.behave()
                self.converge()
            finally:
                transaction.savepoint_rollback(self.savepoint)

        def converge(self):
            course = Course.objects.get()
            labels = course.lti_release.labels
            if course.lti_release.mode != "live":
                room.choose(run=False, **labels)
                labels = Course.objects.get().lti_release.labels
            room.wait(20_000)
            grades = course_grades(course, weights=Weights.of(course)).values()
            expected = {
                label: {
                    grade.student.first_name.lower(): float(points)
                    for grade in grades
                    if (points := grade.score(slug).points) is not None
                }
                for slug, label in labels.items()
            }
            empty = {label: {} for label in LABELS.values()}
            assert empty | system.gradebook(COURSE) == empty | expected

    run_state_machine_as_test(Term, settings=settings(max_examples=10, stateful_step_count=12))
