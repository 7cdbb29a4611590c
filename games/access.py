"""Who may see or do what. Views and sockets ask here, and nowhere else decides."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from games import registry
from games.db import compiled_queries
from games.models import (
    Assistant,
    Course,
    Hour,
    Invitation,
    Person,
    Placing,
    Room,
    Seat,
    Section,
    Student,
    ladder_table,
)
from games.registry import plugin_of

Visitor = Person | AnonymousUser


def hosts(visitor: Visitor, room: Room) -> bool:
    return visitor.pk is not None and visitor.pk == room.host_id


def oversees(visitor: Visitor, room: Room) -> bool:
    """Whether this is a ladder table of a course that the visitor teaches. For an assistant, it
    must be in an hour of theirs, or have a student of theirs at it."""
    table = ladder_table(room)
    if table is None:
        return False
    if teaches(visitor, table.hour.course_id):
        return True
    if not _has_account(visitor):
        return False
    theirs = Q(section=None) | Q(section=table.hour.section_id)
    theirs |= Q(section__in=table.placings.values("student__section"))
    posts = Assistant.objects.filter(person=visitor.pk, course=table.hour.course_id)
    return posts.filter(theirs).exists()


def _has_account(visitor: Visitor) -> bool:
    """Every assistant has, so most players cost no query."""
    return isinstance(visitor, Person) and not visitor.is_guest


def may_project(room: Room) -> bool:
    """Whether a ladder table may be shown to the whole class, as a spectator sees it."""
    return not plugin_of(room).why_withheld(room, None)


def may_watch(visitor: Visitor, room: Room) -> bool:
    return not _why_hidden(visitor, room)


def _why_hidden(visitor: Visitor, room: Room) -> str:
    seat = room.seat_of(visitor)
    playing = seat and (room.finished or not seat.removed)
    invited = hosts(visitor, room) or playing or oversees(visitor, room)
    if room.private and not invited:
        return "This room is private. Only its players can see it."
    reason = plugin_of(room).why_withheld(room, visitor.pk)
    return "" if reason and oversees(visitor, room) else reason


def may_join(visitor: Visitor, room: Room) -> bool:
    """The code is the invitation, unless the host has removed this person."""
    if room.coached and not hosts(visitor, room):
        return False
    return room.in_lobby and not room.barred.filter(pk=visitor.pk or 0).exists()


def belongs_in(person_id: int | None, room_code: str) -> bool:
    """Whether this person knows the room's code already, and so is not guessing."""
    own = Q(host=person_id) | Q(seats__person=person_id)
    own |= Q(table__hour__course__instructors=person_id)
    own |= Q(table__hour__course__assistants__person=person_id)
    return person_id is not None and Room.objects.filter(own, code=room_code).exists()


def belongs_to_a_course(visitor: Visitor) -> bool:
    return isinstance(visitor, Person) and (visitor.is_student or is_on_a_staff(visitor))


def is_on_a_staff(visitor: Visitor) -> bool:
    """Whether this is an instructor, or an assistant in any course."""
    if not isinstance(visitor, Person):
        return False
    return visitor.is_instructor or (_has_account(visitor) and visitor.assisting.exists())


def require_watcher(visitor: Visitor, room: Room) -> None:
    if reason := _why_hidden(visitor, room):
        raise PermissionDenied(reason)


def require_reviewer(visitor: Visitor, room: Room) -> None:
    """For a replay or a record, which show everything."""
    require_watcher(visitor, room)
    if not room.finished:
        raise PermissionDenied("A game can be replayed or downloaded once it has ended.")
    reason = plugin_of(room).why_held_back(room, visitor.pk)
    if reason and not oversees(visitor, room):
        raise PermissionDenied(reason)


def part_of(assignment_id: object) -> str:
    """The subject of a tool that an assignment's own problem offers, which its paper allows."""
    return f"part of assignment {assignment_id}"


def why_unaided(visitor: Visitor, subject: str = "") -> str:
    """Why no search may work for this person now, or none on this `Checked.subject`, if so. Even a
    review could be set up to answer a question about the mat before them."""
    seated = Placing.objects.filter(student__person=visitor.pk, live=True)
    if visitor.pk and seated.filter(table__hour__graded=True).exists():
        return (
            "You are sitting at a graded table. "
            "Hints, practice and reviews come back when that game is over."
        )
    reasons = (why(visitor.pk, subject) for why in registry.aid_bans if visitor.pk)
    return next(filter(None, reasons), "")


def require_aid(visitor: Visitor, subject: str = "") -> None:
    if reason := why_unaided(visitor, subject):
        raise PermissionDenied(reason)


def why_no_computers(room: Room) -> str:
    """The computer's answers in a casual game could be copied to a graded one."""
    if not room.computers or ladder_table(room):
        return ""
    people = [room.host_id, *(seat.person_id for seat in room.people)]
    graded = Placing.objects.filter(student__person__in=people, live=True, table__hour__graded=True)
    if graded.exists():
        return "Nobody can play with the computer while they sit at a graded table."
    return ""


def why_uncoached(visitor: Visitor, room: Room) -> str:
    """A coach is an aid, and its warnings tell something of the game's secret."""
    return why_unaided(visitor, plugin_of(room).subject(room))


def may_offer_rematch(visitor: Visitor, room: Room) -> bool:
    """A room with no host belongs to a ladder, an assignment or a tutorial."""
    seat = room.seat_of(visitor)
    return hosts(visitor, room) or bool(room.host_id and seat and not seat.removed)


def require_host(visitor: Visitor, room: Room) -> None:
    if not hosts(visitor, room):
        raise PermissionDenied("Only the room's host can do that.")


def require_seat(visitor: Visitor, room: Room) -> Seat:
    seat = room.seat_of(visitor)
    if seat is None:
        raise PermissionDenied("You have no seat at this table.")
    return seat


@compiled_queries.by_id
def _teaching(person_id: int, course_id: int) -> QuerySet[Course, tuple[int]]:
    return Course.objects.filter(pk=course_id, instructors=person_id).values_list("pk")


def teaches(visitor: Visitor, course_id: int) -> bool:
    return visitor.pk is not None and bool(_teaching(visitor.pk, course_id))


def assists(visitor: Visitor, course_id: int) -> bool:
    posts = Assistant.objects.filter(person=visitor.pk, course=course_id)
    return _has_account(visitor) and posts.exists()


def require_instructor(visitor: Visitor, course: Course) -> None:
    if not teaches(visitor, course.pk):
        raise PermissionDenied("Only this course's instructors can see this. Are you signed in?")


@dataclass(frozen=True)
class Staff:
    """An instructor or an assistant, in one course."""

    course: Course
    person: Person
    instructs: bool
    sections: frozenset[int] | None = None
    """The only sections whose hours and work are theirs. None for the whole class."""

    def covers(self, section_id: int | None) -> bool:
        return self.sections is None or section_id in self.sections

    @property
    def students(self) -> QuerySet[Student]:
        everyone = self.course.students.all()
        return everyone if self.sections is None else everyone.filter(section__in=self.sections)

    @property
    def hours(self) -> QuerySet[Hour]:
        """Those that they may plan and run."""
        every = self.course.hours.select_related("section")
        return every if self.sections is None else every.filter(section__in=self.sections)

    @property
    def own_sections(self) -> QuerySet[Section]:
        every = self.course.sections.all()
        return every if self.sections is None else every.filter(pk__in=self.sections)


def staff_of(visitor: Visitor, course: Course) -> Staff | None:
    if not isinstance(visitor, Person):
        return None
    if teaches(visitor, course.pk):
        return Staff(course, visitor, instructs=True)
    sections = frozenset(course.assistants.filter(person=visitor).values_list("section", flat=True))
    return (
        Staff(course, visitor, False, None if None in sections else sections) if sections else None
    )


def require_staff(visitor: Visitor, course: Course) -> Staff:
    if staff := staff_of(visitor, course):
        return staff
    raise PermissionDenied("Only this course's staff can see this. Are you signed in?")


def require_any_instructor(visitor: Visitor) -> Person:
    if not (isinstance(visitor, Person) and visitor.is_instructor):
        raise PermissionDenied("This is for instructors. Any instructor here can invite you.")
    return visitor


def require_any_staff(visitor: Visitor) -> Person:
    if isinstance(visitor, Person) and is_on_a_staff(visitor):
        return visitor
    return require_any_instructor(visitor)


def require_inviter(visitor: Visitor, invitation: Invitation) -> None:
    if invitation.course:
        require_instructor(visitor, invitation.course)
    elif visitor.pk is None or visitor.pk != invitation.sender_id:
        raise PermissionDenied("Only its sender can withdraw an invitation.")


def may_claim(course: Course) -> bool:
    """Whether those who have the class code may see the free names, and take one."""
    return course.open_to_claims and not course.archived


@compiled_queries.by_id
def _enrolled(person_id: int, course_id: int) -> QuerySet[Student]:
    students = Student.objects.filter(course=course_id, dropped=False).select_related("course")
    return students.filter(person=person_id)


def student_of(visitor: Visitor, course_id: int) -> Student | None:
    return _enrolled.first(visitor.pk, course_id) if visitor.pk else None


def require_student(visitor: Visitor, course_id: int) -> Student:
    student = student_of(visitor, course_id)
    if student is None:
        raise PermissionDenied(
            "This page is for the course's students. Type your personal code on the front page."
        )
    return student
