"""A small class whose grades go to the test platform."""

from decimal import Decimal

from django.utils import timezone

from games.actions import gradebook, interventions
from games.lib.form_tokens import new_token
from games.lti.connection import _tokens as tokens
from games.models import Course, Job
from tests.chores import drain
from tests.courses import enrol, new_hour, record_game
from tests.games.courses.test_gradebook import words

BOTH = {"ana": 95, "ben": 50}


class GradedClass:
    """Ana has beaten Ben, and Chi has not played."""

    def __init__(self, system, linked, teacher, clock):
        self.system, self.linked, self.teacher, self.clock = system, linked, teacher, clock
        self.course = linked.course
        self.ana, self.ben, self.chi = self.add("Ana Abe", "Ben Bell", "Chi Cole")
        now = timezone.now()
        self.hour = new_hour(self.course, stage="ended", started_at=now, ended_at=now)
        self.table = self.play(self.ana, self.ben)

    def add(self, *names):
        students = enrol(self.course, *names)
        for student in students:
            subject = self.system.enrol(
                self.linked.identifier, student.first_name.lower(), student.name
            )
            self.linked.members.create(subject=subject, role="learner", student=student)
        return students

    def play(self, winner, loser):
        return record_game(self.hour, {winner: "won", loser: "lost"}, team=2)

    def post(self, **data):
        return self.teacher.post("lti:grades", self.course.pk, token=new_token(), **data)

    def choose(self, mode="live", run=True, **labels):
        data = {f"send_{slug}": "on" for slug in labels or ["ladder"]}
        data |= {f"name_{slug}": name for slug, name in (labels or {"ladder": "Ladder"}).items()}
        assert self.post(mode=mode, **data).status_code == 302
        if run:
            self.wait(0)

    def wait(self, seconds=301):
        self.clock.shift(seconds)
        if seconds < 0 or seconds > 60:
            # Their lives are timed by a clock that does not travel.
            tokens.clear()
        drain()
        assert not Job.objects.exclude(failures=0)

    def order(self):
        return interventions.Order(self.hour, self.teacher.person, "Because", new_token())

    def override(self, student, letter):
        gradebook.override(student, self.teacher.person, letter, "Because", new_token())

    def weigh(self, ladder, **others):
        scale = Course.objects.values(*(f"{x}_percent" for x in "abcdf"), "d_above")
        values = scale.get(pk=self.course.pk) | {"weight": Decimal(ladder)}
        values |= {f"{x}_from": getattr(self.course, f"{x}_from") for x in "abc"}
        others = {slug: Decimal(points) for slug, points in others.items()}
        gradebook.set_scale(self.course, self.teacher.person, values, others, "Why", new_token())

    def column(self, label="Ladder"):
        return self.system.gradebook(self.linked.identifier)[label]

    def page(self, route="lti:grades", **query):
        return words(self.teacher.get(route, self.course.pk, **query))
