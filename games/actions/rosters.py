"""Bringing a course's list of students up to a class list."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from games.actions import claims, courses, hours, sections
from games.actions.students import entry_of, fields_of, store_exchanges
from games.engine.refusals import Illegal
from games.engine.rosters.corrections import identify
from games.engine.rosters.entries import Entry, Roster
from games.engine.rosters.matching import Match, match, merge
from games.engine.rosters.sections import MAX_SECTIONS, section_key, sections_named
from games.engine.wording import in_series
from games.models import Attendance, Course, Hour, Person, Section, Student
from games.models.people import NAME_LENGTH

_LABELS = {"name": "Name", "student_id": "ID", "username": "Username", "email": "E-mail"}


def _fields(entry: Entry) -> dict[str, object]:
    return {**fields_of(entry), "dropped": False}


@dataclass(frozen=True)
class Change:
    """What one row of a class list does. With no student yet, it adds one."""

    entry: Entry
    student: Student | None = None
    by_order: bool = False
    section: Section | None = None
    """Unsaved if it is new. With none, they stay where they are."""
    in_several: bool = False

    @property
    def moves(self) -> bool:
        return bool(self.student and self.section and self.student.section != self.section)

    @property
    def updates(self) -> bool:
        """Whether the instructor would see a difference."""
        return self.moves or bool(self.student and self.differs(entry_of(self.student).listed))

    def differs(self, listed: Mapping[str, str]) -> bool:
        fields = _fields(replace(self.entry, listed=listed)).items()
        return any(getattr(self.student, name) != to for name, to in fields)

    @property
    def replaced(self) -> list[tuple[str, str]]:
        """The label and old value of whatever is overwritten."""
        old = ((name, getattr(self.student, name, "")) for name in _LABELS)
        return [
            (_LABELS[name], was) for name, was in old if was and was != getattr(self.entry, name)
        ]


@dataclass(frozen=True)
class Plan:
    changes: list[Change]
    missing: list[Student]
    """In the course, but not in the class list."""
    section_notes: list[str]

    @property
    def added(self) -> list[Change]:
        return [change for change in self.changes if not change.student]

    @property
    def updated(self) -> list[Change]:
        return [change for change in self.changes if change.updates]

    @property
    def summary(self) -> str:
        added, updated = len(self.added), len(self.updated)
        return f"{added} added, {updated} updated, {len(self.changes) - added - updated} unchanged."


P = TypeVar("P", bound=Plan)


def students_of(course: Course) -> tuple[list[Student], list[Entry]]:
    """Dropped or not, and in the same order who each is to a class list."""
    students = list(course.students.select_related("section").order_by("dropped", "pk"))
    return students, identify(list(map(entry_of, students)))


def plan_import(course: Course, roster: Roster) -> Plan:
    students, known = students_of(course)
    return plan_matched(course, roster.entries, match(roster.entries, known), students, known)


def plan_matched(
    course: Course,
    entries: Sequence[Entry],
    matches: Mapping[int, Match],
    students: Sequence[Student],
    known: Sequence[Entry],
) -> Plan:
    """For a list whose entries have been matched to `students_of` the course."""
    changes = [
        Change(merge(known[found.known], entry), students[found.known], found.by_order)
        if (found := matches.get(place))
        else Change(merge(entry, entry))
        for place, entry in enumerate(entries)
    ]
    listed = {found.known for found in matches.values()}
    missing = [each for at, each in enumerate(students) if at not in listed and not each.dropped]
    placed = _in_sections(course, changes)
    if course.sections.count() + len(_new_sections(placed)) > MAX_SECTIONS:
        too_many = f"No section is read, since a course can have at most {MAX_SECTIONS}."
        return Plan(changes, missing, [too_many])
    return Plan(placed, missing, _section_notes(placed))


def _in_sections(course: Course, changes: list[Change]) -> list[Change]:
    """Of several sections, a student keeps the one that they are in, or else gets the first."""
    existing = list(course.sections.all())
    known = {each.name: each for each in existing}
    known |= {each.listed_as: each for each in existing if each.listed_as}
    named = sections_named([change.entry.section for change in changes], known)
    by_key = {section_key(name): section for name, section in known.items()}

    def place(change: Change) -> Change:
        theirs = [
            by_key.setdefault(section_key(name), Section(course=course, name=name, listed_as=name))
            for name in named[change.entry.section]
        ]
        now = change.student.section if change.student else None
        section = now if now in theirs else next(iter(theirs), None)
        return replace(change, section=section, in_several=len(theirs) > 1)

    return list(map(place, changes))


def _new_sections(changes: list[Change]) -> list[Section]:
    chosen = (change.section for change in changes)
    return list({each.name: each for each in chosen if each and not each.pk}.values())


def _section_notes(changes: list[Change]) -> list[str]:
    notes = []
    if new := _new_sections(changes):
        notes.append(f"New sections: {in_series(sorted(f'“{each}”' for each in new))}.")
    if moved := sum(change.moves for change in changes):
        notes.append(f"Students who change section: {moved}. Their grades so far stay the same.")
    if several := sum(change.in_several for change in changes):
        notes.append(
            f"Students listed in several sections: {several}. "
            "Each keeps the one that they are in, or else gets the first."
        )
    if changes and changes[0].entry.section and not any(change.section for change in changes):
        notes.append(
            f"Everyone is listed in “{changes[0].entry.section}”, so no section is made. "
            "If you want one, add it under Sections and import again."
        )
    return notes


@transaction.atomic
def import_roster(course: Course, roster: Roster, drop: Collection[int] = ()) -> Plan:
    sectioned = any(entry.section for entry in roster.entries)
    plan, _ = carry_out(course, lambda: plan_import(course, roster), drop, sectioned)
    if roster.canvas_headings:
        Course.objects.filter(pk=course.pk).update(list_layout={"canvas": roster.canvas_headings})
    return plan


@transaction.atomic
def carry_out(
    course: Course, make_plan: Callable[[], P], drop: Collection[int], sectioned: bool
) -> tuple[P, list[Student]]:
    """Gives the plan, and the new student for each of its `added`. Of the students in `drop`, those
    whom the list lacks are dropped. The plan is made under the course's lock, so a list that is
    sent twice finds its own students the second time."""
    if sectioned:
        sections.hold_hours(course)
    if drop:
        # First, since an hour's lock comes before its course's.
        _leave_class({student.pk for student in make_plan().missing} & set(drop))
    course = courses.lock(course)
    if course.archived:
        raise Illegal("This course is archived, so its list cannot change.")
    store_exchanges(course)
    plan = make_plan()

    _store_sections(course, plan.changes)

    added = plan.added
    people = Person.objects.bulk_create(
        Person(name=each.entry.name[:NAME_LENGTH]) for each in added
    )
    new_students = Student.objects.bulk_create(
        Student(course=course, person=person, section=each.section, **_fields(each.entry))
        for each, person in zip(added, people, strict=True)
    )

    updated = [
        (change.student, change.entry)
        for change in plan.changes
        if change.student and change.differs(change.entry.listed)
    ]
    # An upsert, since bulk_update builds a CASE for each cell and is slow on thousands of rows.
    Student.objects.bulk_create(
        (
            Student(course=course, person_id=student.person_id, **_fields(entry))
            for student, entry in updated
        ),
        update_conflicts=True,
        unique_fields=["person"],
        update_fields=list(_fields(Entry("", ""))),
    )
    renamed = [
        Person(pk=student.person_id, name=entry.name[:NAME_LENGTH])
        for student, entry in updated
        if student.name != entry.name
    ]
    Person.objects.bulk_update(renamed, ["name"], batch_size=500)

    gone = {student.pk for student in plan.missing}.intersection(drop)
    course.students.filter(pk__in=gone).update(dropped=True)
    return plan, new_students


def _store_sections(course: Course, changes: list[Change]) -> None:
    for section in _new_sections(changes):
        section.save()
    used = {change.section.pk for change in changes if change.section}
    course.sections.filter(pk__in=used, listed_as="").update(listed_as=F("name"))
    arrivals = defaultdict(list)
    for change in changes:
        if change.student and change.moves:
            arrivals[change.section].append(change.student.pk)
    for to, student_ids in arrivals.items():
        sections.move(course, student_ids, to)


def _leave_class(student_ids: Collection[int]) -> None:
    attending = Attendance.objects.filter(student__in=student_ids).select_related("hour", "student")
    for attendance in attending.exclude(hour__stage=Hour.Stage.ENDED):
        hours.depart(attendance.hour, attendance.student)
    for student in Student.objects.filter(pk__in=student_ids, placings__live=True):
        claims.require_unseated(student)
