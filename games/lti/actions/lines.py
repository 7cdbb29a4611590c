"""Giving a platform's students their lines on the class list, and taking a wrong one back."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from games.actions import claims, courses, students
from games.engine.refusals import Illegal
from games.lib.form_tokens import new_token
from games.lti import people
from games.lti.models import Member
from games.models import Course, Person, Student


def _selves(course: Course, member: Member) -> QuerySet[Member]:
    """The same person in each of the platform's courses that are linked to this one."""
    return _neighbours(course, member).filter(subject=member.subject)


def _neighbours(course: Course, member: Member) -> QuerySet[Member]:
    platform_id = member.context.deployment.platform_id
    return Member.objects.filter(context__course=course, context__deployment__platform=platform_id)


def admit(course: Course, member: Member) -> people.Match:
    """A learner's line, which is made if they are surely new."""
    if member.student and member.student.course_id == course.pk:
        return people.Match(member.student)
    with transaction.atomic():
        courses.lock(course)
        found = people.Matcher(course, member.context).match(*people.details(member))
        if found.doubt:
            Member.objects.filter(pk=member.pk).update(student=None)
            return found
        return people.Match(_give(course, member, found.student))


def _give(course: Course, member: Member, line: Student | None) -> Student:
    selves = _selves(course, member).filter(role=Member.Role.LEARNER)
    if line is None:
        # An ID that two lines had would send a grade file's marks astray.
        taken = course.students.filter(student_id__iexact=member.sourced_id).exists()
        first_name = member.first_name if member.last_name else member.name
        with courses.editing(course):
            line = students.enrol(
                course,
                first_name,
                member.last_name,
                student_id="" if taken else member.sourced_id,
                email=member.email,
            )
        selves.update(made_line=True, dropped_line=False)
    selves.update(student=line, disputed=False)
    return line


def follow_role(course: Course, member: Member) -> None:
    """A line that a launch made is dropped while its holder is no student. Any other line is the
    instructor's to drop."""
    selves = _selves(course, member)
    made = selves.filter(made_line=True, student__course=course).select_related("student").first()
    if not (made and made.student):
        return
    away = not selves.filter(role=Member.Role.LEARNER).exists()
    if made.student.dropped != away and made.dropped_line != away:
        # They are at a table, or the course is archived. The next launch tries again.
        with suppress(Illegal), transaction.atomic():
            claims.set_dropped(made.student, away)
            selves.update(dropped_line=away)
            member.refresh_from_db(fields=["student"])


@transaction.atomic
def settle(course: Course, member: Member, line: Student | None, instructor: Person) -> Student:
    """The instructor's word. With no line, they are new. Whoever had the line now waits."""
    with courses.editing(course):
        if _selves(course, member).filter(student__course=course).exists():
            raise Illegal(f"{member.name} has been matched already. Undo that first.")
        if line and (holder := _neighbours(course, member).filter(student=line).first()):
            _take_back(course, holder, line, instructor)
        line = _give(course, member, line)
        if line.dropped:
            claims.set_dropped(line, False)
        return line


@transaction.atomic
def undo(course: Course, member: Member, instructor: Person) -> None:
    line = member.student
    if line is None or line.course_id != course.pk:
        raise Illegal(f"{member.name} is not matched to anyone.")
    if _selves(course, member).filter(made_line=True).exists():
        claims.set_dropped(line, True)
    with courses.editing(course):
        _take_back(course, member, line, instructor)


def _take_back(course: Course, member: Member, line: Student, instructor: Person) -> None:
    selves = _selves(course, member)
    if selves.exclude(launched_at=None).exists():
        # They may be signed in as this student, and have seen the code.
        claims.reset(line, instructor, new_token())
    selves.update(student=None, disputed=True, made_line=False, dropped_line=False)


def dismiss(course: Course, member: Member) -> None:
    """Forget one who waits. If they launch again, they are matched afresh."""
    _selves(course, member).filter(student=None, role=Member.Role.LEARNER).delete()
