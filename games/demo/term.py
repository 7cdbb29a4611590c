"""A made-up class, and a term that it plays through the ordinary actions and referees."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import timedelta
from decimal import Decimal
from itertools import cycle, zip_longest
from random import Random
from unittest.mock import patch

from django.urls import reverse
from django.utils import timezone

from games import registry
from games.actions import claims, courses, gradebook, hours, interventions, play, seating, sections
from games.courses import seating_plan
from games.courses.course_grades import LADDER
from games.courses.standings import scale_of
from games.engine.table import Outcome
from games.forms.hours import FIRST_CLOCKS
from games.lib.form_tokens import new_token
from games.models import Hour, Person, Room, Section, Student, Table
from games.play.demo_clock import Clock
from games.play.demo_parts import Entrance, Stage
from games.registry import plugin_of

SEED = 1
WEEKS = 5
GAMES_IN_AN_HOUR = 2
GAMES_IN_THE_FIRST_HOUR = 3
SECTIONS = ("Morning", "Afternoon")
POINTS = {"ladder": 40, "assignments": 40, "class_hours": 10, "rigornomic": 10}
ACTION_TIME = timedelta(seconds=30)

SKILLS = {
    "Ada Axiom": 0.9,
    "Ben Bracket": 0.45,
    "Cleo Corollary": 0.8,
    "Dev Dilemma": 0.5,
    "Eve Ergo": 0.85,
    "Finn Fallacy": 0.25,
    "Gia Given": 0.65,
    "Hal Hence": 0.6,
    "Ida Iff": 0.75,
    "Jo Justso": 0.4,
    "Kit Quibble": 0.55,
    "Lou Lemma": 0.7,
}


def build(weeks: int = WEEKS) -> list[Entrance]:
    """Fill an empty database. The same games are played each time, in the weeks before today."""
    clock, chance = Clock(), Random(SEED)
    with clock.governing(), patch.object(seating_plan, "SystemRandom", lambda: chance):
        clock.go_back(7 * weeks + 1)
        stage = _enrol_class(clock, chance)
        for week, game in zip(range(weeks), cycle(registry.understudies), strict=False):
            clock.go_back(7 * (weeks - week))
            # The class meets as one until the last week.
            meetings = stage.course.sections.order_by("pk") if 0 < week == weeks - 1 else [None]
            for section in meetings:
                _hold_hour(stage, week + 1, game, section)
        _overrule_a_table(stage)
        others = [part(stage) for part in registry.demo_games]
        _weigh_the_parts(stage)
    course = stage.course
    game, understudy = next(iter(registry.understudies.items()))
    today = {"title": f"Week {weeks + 1}", "date": timezone.localdate(timezone=course.zone)}
    options = {**FIRST_CLOCKS, **understudy.hour_options}
    # With the computer, a visitor who is alone can still run the hour.
    plan = {**today, "game": game, "options": options, "computer": "novice"}
    for section in course.sections.order_by("pk"):
        hours.plan_hour(course, {**plan, "section": section})
    student = course.students.all()[0]
    return [
        Entrance("the instructor", stage.instructor, course.get_absolute_url()),
        Entrance("a student", student.person, reverse("classroom", args=[course.pk])),
        *filter(None, others),
        Entrance("an assistant", _appoint_assistant(stage, student), course.get_absolute_url()),
    ]


def _enrol_class(clock: Clock, chance: Random) -> Stage:
    instructor = Person(name="Professor Premiss", username="premiss")
    instructor.set_unusable_password()
    courses.accept(courses.invite(None), instructor)
    course = courses.create(instructor, "Logic and Law (demo)", "UTC")
    for number, name in enumerate(SKILLS, 1):
        first, last = name.split()
        line = {"first_name": first, "last_name": last, "student_id": f"DEMO{number:02}"}
        claims.claim_by_code(claims.add(course, line))
    students = list(course.students.values_list("pk", flat=True))
    for place, name in enumerate(SECTIONS):
        sections.move(course, students[place :: len(SECTIONS)], sections.add(course, name))
    return Stage(course, instructor, clock, chance)


def _appoint_assistant(stage: Stage, student: Student) -> Person:
    """For this student's section."""
    assistant = Person(name="Tam Tutor", username="tutor")
    assistant.set_unusable_password()
    invitation = courses.invite_assistant(stage.instructor, stage.course, student.section)
    courses.accept(invitation, assistant)
    return assistant


def _hold_hour(stage: Stage, week: int, game: str, section: Section | None) -> None:
    plan = {
        "title": f"Week {week}",
        "date": timezone.localdate(timezone=stage.course.zone),
        "game": game,
        "options": dict(registry.understudies[game].hour_options),
        "minimum_games": 1,
        "section": section,
    }
    hour = hours.plan_hour(stage.course, plan)
    hours.open_hour(hour)
    for student in _attending(hour, week):
        hours.arrive(hour, student)
    seating.seat_present(hour)
    for _ in range((GAMES_IN_THE_FIRST_HOUR if week == 1 else GAMES_IN_AN_HOUR) - 1):
        _play_tables(stage, hour)
    # The ladder seats players again for as long as there is time.
    stage.clock.set(Hour.objects.get(pk=hour.pk).ends_at or timezone.now())
    _play_tables(stage, hour)
    seating.end_hour(hour, stop_tables=False)


def _attending(hour: Hour, week: int) -> list[Student]:
    """Every fourth week, the last on the list stays away."""
    students = list(hour.students.all())
    return students if week % 4 else students[:-1]


def _play_tables(stage: Stage, hour: Hour) -> None:
    """Those that are seated now, side by side."""
    games = [_play_table(table, stage.chance) for table in hour.tables.filter(closed_at=None)]
    for _ in zip_longest(*games):
        stage.clock.advance(ACTION_TIME)


def _play_table(table: Table, chance: Random) -> Iterator[None]:
    room = play.catch_up(table.room)

    def state() -> object:
        return plugin_of(room).fold(room)

    skills = {seat.number: SKILLS[seat.name] for seat in room.seated}
    for action in registry.understudies[room.game].play(state, skills, chance):
        play.perform(room, action, new_token())
        room = Room.objects.get(pk=room.pk)
        yield


def _overrule_a_table(stage: Stage) -> None:
    tables = Table.objects.filter(hour__course=stage.course, placings__outcome=Outcome.LOST)
    table = tables.latest("pk")
    reason = "A fire drill interrupted this game, so it counts as a draw."
    order = interventions.Order(table.hour, stage.instructor, reason, new_token())
    interventions.overrule(order, table, {seat.number: Outcome.DRAWN for seat in table.room.seated})


def _weigh_the_parts(stage: Stage) -> None:
    stage.clock.go_back(0.5)
    others = {slug: Decimal(points) for slug, points in POINTS.items()}
    scale = asdict(scale_of(stage.course)) | {"weight": others.pop(LADDER)}
    reason = "As the syllabus says."
    gradebook.set_scale(stage.course, stage.instructor, scale, others, reason, new_token())
