"""Bringing a course's list up to its platforms' lists, and parting from one of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q

from games.actions import courses, rosters
from games.engine.refusals import Illegal
from games.engine.rosters.entries import Entry
from games.engine.rosters.matching import KEYS, Match
from games.lti import people
from games.lti.actions.grades_release import hold_unlinked
from games.lti.models import Context, Member
from games.lti.roster import Fetched, Learner
from games.models import Course, Person, Student

UNNAMED = "Unnamed"
_SHARED_ID = "Someone else in the learning system has the same student ID."
_number = KEYS["student_id"]


@dataclass(frozen=True)
class Listed:
    """One person, with their row in each of a platform's courses."""

    platform_id: int
    rows: Sequence[Learner]
    match: people.Match

    @property
    def entry(self) -> Entry:
        row = self.rows[0]
        sections = ", ".join(dict.fromkeys(filter(None, (each.sections for each in self.rows))))
        return Entry(
            row.first_name, row.last_name, row.student_id, email=row.email, section=sections[:300]
        )

    @property
    def claim(self) -> Hashable:
        """The same for all who would have one line."""
        if self.match.student:
            return self.match.student.pk
        return _number(self.entry) or (self.platform_id, self.rows[0].subject)


@dataclass(frozen=True)
class Sync(rosters.Plan):
    sure: Sequence[Sequence[Listed]]
    """For each change, whom it is for. They are several only if the platforms are."""
    doubtful: Sequence[Listed]


def _match(course: Course, fetched: Fetched) -> list[Listed]:
    contexts = course.lti_contexts.select_related("deployment").in_bulk(fetched.context_ids)
    if len(contexts) < len(fetched.context_ids):
        raise Illegal("A course in this list has been unlinked since. Sync the list again.")
    by_platform = {each.deployment.platform_id: each for each in contexts.values()}
    matchers = {pk: people.Matcher(course, context) for pk, context in by_platform.items()}
    rows: dict[tuple[int, str], list[Learner]] = defaultdict(list)
    for row in fetched.learners:
        rows[contexts[row.context_id].deployment.platform_id, row.subject].append(row)
    everyone = []
    for (pk, subject), own in rows.items():
        _, _, first_name, last_name, student_id, email, _ = own[0]
        found = matchers[pk].match(subject, student_id, first_name, last_name, email)
        everyone.append(Listed(pk, own, found))

    claims = Counter((each.platform_id, each.claim) for each in everyone if not each.match.doubt)
    for at, each in enumerate(everyone):
        if claims[each.platform_id, each.claim] > 1 and not each.match.doubt:
            lines = (each.match.student,) if each.match.student else ()
            everyone[at] = replace(each, match=people.Match(None, _SHARED_ID, lines))
    return everyone


def plan(course: Course, fetched: Fetched) -> Sync:
    everyone = _match(course, fetched)
    claimants: dict[Hashable, list[Listed]] = defaultdict(list)
    for each in everyone:
        if not each.match.doubt:
            claimants[each.claim].append(each)
    students, known = rosters.students_of(course)
    places = {student.pk: at for at, student in enumerate(students)}
    numbers = set(map(_number, known))
    entries, matches = [], {}
    for place, (first, *_) in enumerate(claimants.values()):
        entry, old = first.entry, Entry(UNNAMED, "")
        if line := first.match.student:
            matches[place] = Match(places[line.pk])
            old = known[places[line.pk]]
        if not entry.name:
            entry = replace(entry, first_name=old.first_name, last_name=old.last_name)
        # Grade files go by the ID on the list, which a platform may not share.
        if old.student_id or _number(entry) in numbers:
            entry = replace(entry, student_id=old.student_id)
        numbers.add(_number(entry))
        entries.append(entry)
    made = rosters.plan_matched(course, entries, matches, students, known)
    doubtful = [each for each in everyone if each.match.doubt]
    missing = _surely_missing(course, fetched, made.missing, doubtful)
    return Sync(made.changes, missing, made.section_notes, list(claimants.values()), doubtful)


def _surely_missing(
    course: Course, fetched: Fetched, unlisted: list[Student], doubtful: list[Listed]
) -> list[Student]:
    """Not one who may be a doubtful person, or in a course whose list cannot be asked for."""
    spared = {line.pk for each in doubtful for line in each.match.candidates}
    unread = course.lti_contexts.exclude(pk__in=fetched.context_ids)
    spared |= _lines_in(unread.values_list("pk", flat=True))
    if unread.exists() or any(not each.entry.name for each in doubtful):
        held = _lines_in(fetched.context_ids)
        spared.update(student.pk for student in unlisted if student.pk not in held)
    return [student for student in unlisted if student.pk not in spared]


def _lines_in(context_ids: Iterable[int]) -> set[int]:
    lines = Student.objects.filter(lti_members__context__in=context_ids)
    return set(lines.values_list("pk", flat=True))


@transaction.atomic
def sync(course: Course, fetched: Fetched, drop: Collection[int] = ()) -> Sync:
    sectioned = any(row.sections for row in fetched.learners)
    done, added = rosters.carry_out(course, lambda: plan(course, fetched), drop, sectioned)
    new_lines = iter(added)
    members = [_member(row, None) for each in done.doubtful for row in each.rows]
    nameless = []
    for change, listed in zip(done.changes, done.sure, strict=True):
        line = change.student or next(new_lines)
        members += [_member(row, line) for each in listed for row in each.rows]
        if not (change.student or listed[0].entry.name):
            nameless.append((line, members[-1]))
    Member.objects.bulk_create(
        members,
        update_conflicts=True,
        unique_fields=["context", "subject"],
        update_fields=["role", "student", "first_name", "last_name", "sourced_id", "email"],
    )
    for line, member in nameless:
        line.first_name = line.person.name = member.name
    Student.objects.bulk_update([line for line, _ in nameless], ["first_name"], batch_size=500)
    Person.objects.bulk_update([line.person for line, _ in nameless], ["name"], batch_size=500)

    # Or whichever of them launched first would take the line.
    rivals = {
        row[:2] for each in done.doubtful if each.match.doubt == _SHARED_ID for row in each.rows
    }
    disputed = [each.pk for each in members if (each.context_id, each.subject) in rivals]
    Member.objects.filter(pk__in=disputed).update(disputed=True)
    _note_leavers(fetched, {member.pk for member in members})
    return done


def _member(row: Learner, line: Student | None) -> Member:
    return Member(
        context_id=row.context_id,
        subject=row.subject,
        role=Member.Role.LEARNER,
        student=line,
        first_name=row.first_name,
        last_name=row.last_name,
        sourced_id=row.student_id,
        email=row.email,
    )


def _note_leavers(fetched: Fetched, listed: set[int]) -> None:
    """They keep their match, in case they come back. A launch since the fetch is later news."""
    learners = Member.objects.filter(context__in=fetched.context_ids, role=Member.Role.LEARNER)
    earlier = learners.filter(Q(launched_at=None) | Q(launched_at__lt=fetched.at))
    gone = Member.objects.filter(pk__in=set(earlier.values_list("pk", flat=True)) - listed)
    gone.filter(student=None, disputed=False).delete()
    gone.update(role=Member.Role.OTHER)


@transaction.atomic
def unlink(course: Course, context: Context) -> None:
    """Students, games and grades stay. All that was known of the platform's course goes, so that
    none of it can follow that course into another of ours."""
    courses.lock(course)
    course.lti_contexts.filter(pk=context.pk).delete()
    hold_unlinked(course.pk)
