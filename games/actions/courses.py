"""Courses, their instructors and assistants, and the invitations that make these."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.actions.hours import require_unarchived
from games.actions.people import note_revocation
from games.engine.refusals import Illegal
from games.live import pushes
from games.models import Assistant, Course, Hour, Invitation, Person, Section
from games.models.courses import new_class_code


def lock(course: Course) -> Course:
    """Read it afresh, and hold it until the transaction ends."""
    return Course.objects.select_for_update(no_key=True).get(pk=course.pk)


@contextmanager
def editing(course: Course) -> Iterator[Course]:
    """Hold a course for a change, unless it is archived."""
    with transaction.atomic():
        course = lock(course)
        require_unarchived(course)
        yield course


@transaction.atomic
def create(instructor: Person, name: str, time_zone: str, textbook: str = "") -> Course:
    """A new course, or the instructor's empty one of this name."""
    Person.objects.select_for_update(no_key=True).get(pk=instructor.pk)
    chosen: dict[str, Any] = {"name": name, "time_zone": time_zone, "textbook": textbook}
    empty = instructor.taught_courses.filter(archived=False, students=None, hours=None)
    course = empty.filter(**chosen).first()
    if course is None:
        course = instructor.taught_courses.create(**chosen)
    return course


def set_options(course: Course, options: Mapping[str, Any]) -> None:
    with editing(course):
        Course.objects.filter(pk=course.pk).update(**options)
        # The projector may be showing teams that are now to be hidden.
        pushes.signal(pushes.board_group(course.pk))


def renew_code(course: Course) -> None:
    set_options(course, {"code": new_class_code()})


@transaction.atomic
def set_archived(course: Course, archived: bool) -> None:
    course = lock(course)
    live = course.hours.filter(stage__in=Hour.LIVE).first()
    if archived and live:
        raise Illegal(f"The class hour “{live.label}” is not over. End it first.")
    course.archived = archived
    course.save(update_fields=["archived"])


def remove_instructor(course: Course, person: Person) -> None:
    with editing(course) as course:
        if not course.instructors.exclude(pk=person.pk).exists():
            raise Illegal("A course needs an instructor. Invite another first.")
        course.instructors.remove(person)
        note_revocation(person.pk)
        # Or they could let themselves back in.
        course.invitations.filter(used_at=None).delete()


@transaction.atomic
def remove_assistant(assistant: Assistant) -> None:
    """Even from an archived course, whose grades they could still read."""
    Assistant.objects.filter(pk=assistant.pk).delete()
    note_revocation(assistant.person_id)


def invite_assistant(sender: Person, course: Course, section: Section | None) -> Invitation:
    with editing(course):
        return course.invitations.create(sender=sender, for_assistant=True, section=section)


def invite(sender: Person | None, course: Course | None = None) -> Invitation:
    if course is None:
        return Invitation.objects.create(sender=sender)
    with editing(course):
        return Invitation.objects.create(sender=sender, course=course)


def first_invitation() -> Invitation | None:
    """The way in for the first instructor, for as long as there is none."""
    if Person.objects.filter(is_instructor=True).exists():
        return None
    return Invitation.usable().first() or invite(None)


def withdraw(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk, used_at=None).delete()


@transaction.atomic
def accept(invitation: Invitation, account: Person) -> None:
    """Put an account, saved or new, on the staff. Of two who accept at once, one is refused."""
    if not Invitation.usable().filter(pk=invitation.pk).update(used_at=timezone.now()):
        raise Illegal("This invitation has been used. Ask for a new one.")
    account.is_instructor |= not invitation.for_assistant
    account.save()
    course = invitation.course
    if course and invitation.for_assistant:
        course.assistants.create(person=account, section=invitation.section)
    elif course:
        course.instructors.add(account)
        course.assistants.filter(person=account).delete()
