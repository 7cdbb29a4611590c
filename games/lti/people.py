"""What a platform's people are in a course: their role, and their line on the class list."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from games.actions.students import entry_of
from games.engine.rosters.entries import Entry
from games.engine.rosters.matching import KEYS, whole_name
from games.engine.rosters.names import name_words
from games.lti.models import Context, Member
from games.models import Course, Student

_CONTEXT_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)?"
    r"([a-z]+)(?:[#/]([a-z]+))?"
)
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#testuser"
_ASSISTING = ("teachingassistant", "grader")
_number = KEYS["student_id"]


def role_of(roles: object) -> Member.Role:
    """Only a role in the course counts: a school's instructor may be this course's student."""
    given = [str(each).strip().lower() for each in roles] if isinstance(roles, list) else []
    if _TEST_USER in given:
        return Member.Role.OTHER
    held = [found.groups("") for each in given if (found := _CONTEXT_ROLE.fullmatch(each))]
    # Canvas calls an assistant an instructor too.
    if any((part if main == "instructor" else main).startswith(_ASSISTING) for main, part in held):
        return Member.Role.ASSISTANT
    mains = {main for main, _ in held}
    if "instructor" in mains:
        return Member.Role.INSTRUCTOR
    return Member.Role.LEARNER if "learner" in mains else Member.Role.OTHER


@dataclass(frozen=True)
class Match:
    """With neither a student nor a doubt, they are new to the course."""

    student: Student | None = None
    doubt: str = ""
    candidates: tuple[Student, ...] = ()


class Matcher:
    """A course's list, read once for any number of a platform's people."""

    def __init__(self, course: Course, context: Context) -> None:
        self._lines = {each.pk: each for each in course.students.all()}
        self._filed: dict[Hashable, list[Student]] = defaultdict(list)
        for line in self._lines.values():
            for mark in set(_marks(entry_of(line))):
                self._filed[mark].append(line)
        members = Member.objects.filter(
            context__course=course, context__deployment__platform=context.deployment.platform_id
        )
        self.holders = {m.student_id: m for m in members if m.student_id in self._lines}
        self._own = {m.subject: self._lines[pk] for pk, m in self.holders.items() if pk}
        self._disputed = {m.subject for m in members if m.disputed}

    def match(
        self,
        subject: str,
        student_id: str,
        first_name: str = "",
        last_name: str = "",
        email: str = "",
    ) -> Match:
        """A name or an address never decides. It only raises a doubt."""
        if own := self._own.get(subject):
            return Match(own)
        entry = Entry(first_name, last_name, student_id, email=email)
        same_id = self._filed.get(("id", _number(entry)), [])
        same_id = [line for line in same_id if line.student_id == student_id] or same_id
        alike = self._alike(entry)
        candidates = tuple(dict.fromkeys([*same_id, *alike]))
        if doubt := self._doubt(subject, entry, same_id, alike):
            return Match(doubt=doubt, candidates=candidates)
        return Match(same_id[0] if same_id else None)

    def _doubt(
        self, subject: str, entry: Entry, same_id: list[Student], alike: list[Student]
    ) -> str:
        if subject in self._disputed:
            return "Their match was undone, or someone else has their student ID."
        if len(same_id) > 1:
            return "Several students on your list have this student ID."
        if same_id:
            line = same_id[0]
            if line.pk in self.holders:
                return "Someone else in the learning system has the line with this student ID."
            shares_a_name = set(name_words(line.name)) & set(name_words(entry.name))
            if not shares_a_name and any(each != line for each in alike):
                return "The student ID fits one student on your list, and the name fits another."
            return ""
        if alike:
            return "Someone on your list may be the same person, but no student ID shows it."
        if not entry.name and len(self._lines) > len(self.holders):
            return "The learning system gave no name, and no student ID that is on your list."
        return ""

    def _alike(self, entry: Entry) -> list[Student]:
        found = {}
        for mark in _marks(entry):
            for line in self._filed.get(mark, []):
                # Systems number people differently, so IDs that differ do not always settle it.
                numbered = bool(entry.student_id and line.student_id)
                if line.pk in self.holders:
                    possible = not numbered and mark[0] != "initial"
                else:
                    possible = not numbered or mark[0] != "initial"
                if possible:
                    found[line.pk] = line
        return list(found.values())


def _marks(entry: Entry) -> Iterator[tuple[str, Hashable]]:
    """What two records of one person might share. One system's ID is often another's username."""
    if entry.student_id:
        yield "id", _number(entry)
    if words := name_words(entry.name):
        yield "name", whole_name(entry)
        yield "initial", (words[0][0], words[-1])
    for key in filter(None, (entry.student_id, entry.username, entry.email)):
        yield "login", key.casefold().partition("@")[0]


def details(member: Member) -> tuple[str, str, str, str, str]:
    """As `Matcher.match` takes them."""
    return member.subject, member.sourced_id, member.first_name, member.last_name, member.email


def doubts(course: Course) -> list[tuple[Member, str, list[tuple[Student, Member | None]]]]:
    """Each who waits for the instructor, why, and the lines that may be theirs with any holder."""
    found = []
    for context in Context.objects.filter(course=course).select_related("deployment"):
        waiting = context.members.filter(role=Member.Role.LEARNER, student=None).order_by("pk")
        if waiting:
            matcher = Matcher(course, context)
            for member in waiting:
                if (result := matcher.match(*details(member))).doubt:
                    lines = [(line, matcher.holders.get(line.pk)) for line in result.candidates]
                    found.append((member, result.doubt, lines))
    return found


def own_lines(member: Member) -> list[Student]:
    """This person's lines in every course of the platform."""
    lines = Student.objects.filter(
        lti_members__subject=member.subject,
        lti_members__role=Member.Role.LEARNER,
        lti_members__context__deployment__platform=member.context.deployment.platform_id,
        dropped=False,
    )
    return list(lines)
