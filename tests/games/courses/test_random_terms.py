"""What holds after every step of a term, whatever the instructor and the students do."""

import os
from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from games.courses.standings import standings
from games.models import GradeChange, Placing, Seat
from games.registry import plugin_of
from tests import gradebooks
from tests.games.courses.random_term import RandomTerm
from tests.hours import table_of

STEPS = 100
SEEDS = range(int(os.environ.get("FUZZ_EXAMPLES", 200)) // 100)


def each_page_leads_to_the_live_table(term):
    for student in term.students:
        table = table_of(student)
        if table is None or table.room.finished:
            continue
        phone, link = term.phone(student), f'"{table.room.get_absolute_url()}"'
        last = term.showing.get(student.pk)
        if last and last != table:
            assert link in phone.sees(last.room)
        elif not last:
            assert link in phone.get("my_code", term.course.pk).text


def nobody_is_timed_out_unseen(term):
    for seat in Seat.objects.filter(person__isnull=False).select_related("room"):
        if (seat.person_id, seat.room_id) not in term.shown:
            assert not plugin_of(seat.room).rows(seat.room).filter(seat=seat.number).exists()
            assert seat.outcome != "lost"


class Ledger:
    """The grades, and the causes that may change them: a student's own games, and the log."""

    def __init__(self, course):
        self.grades = {pk: each.grade for pk, each in standings(course).items()}
        self.last_change = GradeChange.objects.order_by("pk").values_list("pk", flat=True).last()
        self.games = set(Placing.objects.values_list("student", "table", "live"))
        # A table that an instructor stops is not the student's doing.
        played = Seat.objects.exclude(outcome="")
        self.results = set(played.values_list("person__student", "room"))

    def explain_changes_since(self, before):
        logged = GradeChange.objects.filter(pk__gt=before.last_change or 0).order_by("pk")
        latest = {change.student_id: change for change in logged}
        played = {student for student, _ in self.results - before.results}
        # Sitting down at a team's table cuts a run-off short.
        played |= {student for student, _, live in self.games - before.games if live}
        for pk in before.grades.keys() & self.grades.keys() - played:
            old, new = before.grades[pk], self.grades[pk]
            if (old.mean, old.letter) != (new.mean, new.letter):
                mean = None if new.mean is None else float(new.mean)
                assert (latest[pk].mean_after, latest[pk].letter_after) == (mean, new.letter)


def each_export_gives_each_their_own_grade(term, grades, system):
    teacher, course = term.teacher, term.course
    percents = {term.account_of(each): grades[each.pk].percent for each in term.students}
    due = {account: f"{each:.2f}" for account, each in percents.items() if each is not None}
    for export in (gradebooks.downloaded_grades, gradebooks.filled_grades):
        received = export(teacher, course, system, term.listed)
        assert {who: cell for who, cell in received.items() if cell not in ("", "EX", "-")} == due
    _, *rows = gradebooks.rows_of(teacher.get("grades_csv", course.pk))
    assert {row[1]: row[2] for row in rows} == {
        s.student_id: grades[s.pk].letter for s in term.students
    }


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_grade_goes_wrong(teacher, course, time_machine, monkeypatch, seed):
    rng = Random(seed)
    for module in ("games.courses.seating_plan", "games.actions.interventions"):
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: rng)
    time_machine.move_to(timezone.now().replace(hour=8), tick=False)
    term = RandomTerm(teacher, course, rng, time_machine)
    term.seat()
    teacher.post("override_grade", course.pk, term.students[0].pk, letter="B", reason="An appeal")
    before, taken = Ledger(course), Counter()
    for number in range(STEPS):
        taken[term.step()] += 1
        after = Ledger(course)
        after.explain_changes_since(before)
        nobody_is_timed_out_unseen(term)
        each_page_leads_to_the_live_table(term)
        each_export_gives_each_their_own_grade(term, after.grades, gradebooks.SYSTEMS[number % 4])
        before = after
    assert len(taken) > 6
    assert Placing.objects.exclude(outcome="").count() > 5
