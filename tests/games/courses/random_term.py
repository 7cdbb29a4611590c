"""A course in which anything can happen next: each step is one thing that a student or the
instructor does through the site, or time passing."""

from datetime import timedelta

from django.utils import timezone

from games.actions import play, presence, seating
from games.courses.student_status import current_hour
from games.models import Hour, Table
from games.registry import plugin_of
from games.views.courses.interventions import HOUR_SHEETS, TABLE_SHEETS
from tests import gradebooks
from tests.courses import new_hour, signed_in
from tests.games.courses.board import OPTIONS, intervene
from tests.hours import table_of
from tests.tables import fresh
from tests.validity.table import move

FIRST = ("Wei Zhang", "Wei Zhang", "Ana Abe", "Ben Bell", "Will May", "Dee Dunn", "Eve Eng")
LATE = ("Fay Fox", "Gus Gray", "Hal Hill", "Ivy Ito")
RULINGS = {
    1: ["won", "lost"],
    2: ["won lost", "lost won", "drawn drawn"],
    3: ["won middle lost", "lost won middle", "lost middle middle", "drawn drawn drawn"],
}


class RandomTerm:
    def __init__(self, teacher, course, rng, time_machine):
        self.teacher, self.course, self.rng, self.clock = teacher, course, rng, time_machine
        self.accounts = gradebooks.accounts(*FIRST, *LATE)
        self.listed = self.accounts[: len(FIRST)]
        self.phones = {}
        self.sockets = {}
        # By student: the last table that their phone showed, and every room that it has shown.
        self.showing = {}
        self.shown = set()
        self.import_list()

    def step(self):
        weights = {
            self.follow: 14,
            self.play_on: 8,
            self.wait: 5,
            self.intervene_at_table: 5,
            self.intervene_in_hour: 2,
            self.seat: 3,
            self.leave_or_return: 1.5,
            self.edit: 1.5,
            self.import_list: 0.4,
            self.erase: 0.4,
        }
        [act] = self.rng.choices(list(weights), list(weights.values()))
        act()
        return act.__name__

    @property
    def students(self):
        return list(self.course.students.all())

    @property
    def hour(self):
        return current_hour(self.course)

    def phone(self, student):
        if student.pk not in self.phones:
            self.phones[student.pk] = signed_in(student)
        return self.phones[student.pk]

    def account_of(self, student):
        return next(each for each in self.accounts if each.student_id == student.student_id)

    def follow(self):
        """Some phones go to their tables. The others are asleep, or on another page."""
        for student in self.students:
            table = table_of(student)
            if table and self.showing.get(student.pk) != table and self.rng.random() < 0.6:
                if old := self.sockets.get(student.pk):
                    presence.depart(old)
                self.sockets[student.pk] = presence.arrive(fresh(table.room), student.person_id)
                self.showing[student.pk] = table
                self.shown.add((student.person_id, table.room_id))

    def play_on(self):
        seated = [s for s in self.students if (t := table_of(s)) and t == self.showing.get(s.pk)]
        if seated:
            student = self.rng.choice(seated)
            room = play.catch_up(fresh(table_of(student).room))
            if room.game == "validity" and self.rng.random() < 0.3:
                square = self.rng.choice(plugin_of(room).fold(room).mat.available or ["x"])
                move(self.phone(student), room, str(square), "reject")
            else:
                self.phone(student).act(room, "resign")

    def wait(self):
        self.clock.shift(timedelta(seconds=self.rng.choice([5, 30, 61, 61, 130, 1000])))
        play.catch_up_all()
        seating.catch_up_all()

    def seat(self):
        hour = self.hour or new_hour(
            self.course,
            date=timezone.localdate(),
            game=self.rng.choice(["validity", "validity", "plainlang"]),
            options=OPTIONS,
            minutes=20,
            graded=self.rng.random() < 0.85,
            minimum_games=self.rng.choice([0, 2]),
            seating=self.rng.choice(Hour.Seating.values),
            computer=self.rng.choice(["", "", "novice"]),
        )
        for student in self.students:
            if self.rng.random() < 0.85:
                self.phone(student).post("return_to_class", self.course.pk)
        self.teacher.post("seat_present", self.course.pk, hour.pk)

    def leave_or_return(self):
        student = self.rng.choice(self.students)
        table = table_of(student)
        resign = {"resign": table.room.code} if table and self.rng.random() < 0.5 else {}
        route = self.rng.choice(["leave_class", "return_to_class"])
        self.phone(student).post(route, self.course.pk, **resign)

    def intervene_at_table(self):
        tables = list(Table.objects.filter(hour__course=self.course).order_by("-pk"))
        if not tables:
            return
        table = self.rng.choice(tables[:3] if self.rng.random() < 0.7 else tables)
        placings = list(table.placings.all())
        ruling = self.rng.choice(RULINGS[len(placings)]).split()
        response = intervene(
            self.teacher,
            table,
            self.rng.choice([*TABLE_SHEETS, "resume", "overrule", "reseat"]),
            ready_reason=self.rng.choice(["A question", "A poor pairing"]),
            without=self.rng.choice(["", "", placings[0].student_id or ""]),
            minutes=1,
            **{f"seat_{each.seat}": word for each, word in zip(placings, ruling, strict=True)},
        )
        assert response.status_code in (200, 409), response.text

    def intervene_in_hour(self):
        if hour := self.hour:
            free = [each.pk for each in self.students if not table_of(each)]
            response = intervene(
                self.teacher,
                hour,
                self.rng.choice([*HOUR_SHEETS, "resume", "resume"]),
                minutes=5,
                students=self.rng.sample(free, min(2, len(free))),
                tables=self.rng.choice(["finish", "stop"]),
            )
            assert response.status_code in (200, 409, 422)

    def edit(self):
        student = self.rng.choice(self.students)
        pair = [each for each in self.students if each.name == "Wei Zhang"]
        place = (self.course.pk, student.pk)
        match self.rng.randrange(4):
            case 0 if len(pair) == 2:
                gradebooks.swap(self.teacher, *pair)
            case 1:
                letter = self.rng.choice(["", "A", "D", "EX"])
                self.teacher.post("override_grade", *place, letter=letter, reason="An appeal")
            case 2 if hour := self.course.hours.filter(minimum_games=2).last():
                excuse = {"hour": hour.pk, "excused": "yes", "reason": "Ill"}
                self.teacher.post("excuse_student", *place, **excuse)
            case _:
                self.teacher.post("set_extra_time", *place, time_percent=150, reason="A letter")

    def import_list(self):
        if self.phones:
            known = self.accounts.index(self.listed[-1]) + 1
            self.listed += self.accounts[known : known + 1]
        for system in ("canvas", "moodle"):
            text = gradebooks.gradebook(system, self.listed)
            gradebooks.import_list(self.teacher, self.course, text)

    def erase(self):
        free = [each for each in self.students if not table_of(each)]
        if free and len(self.students) > 4:
            student = self.rng.choice(free)
            erased = self.teacher.post("erase_student", self.course.pk, student.pk, confirmed="on")
            assert erased.status_code == 302
            self.listed.remove(self.account_of(student))
            self.accounts.remove(self.account_of(student))
