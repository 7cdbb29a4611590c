"""Telling students of one name apart: fully for instructors, and discreetly for anyone else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from django.db.models import QuerySet

from games.models import Student

ERASED_STUDENT = "An erased student"
LONGEST_PART = 16
"""Of an id, so that a seat's name has room for it."""

Marker = Callable[[Sequence[Student]], list[str]]


class Names:
    """What to call each of a course's students, by primary key."""

    def __init__(self, listed: QuerySet[Student], marker: Marker) -> None:
        rows = listed.order_by().values_list("pk", "first_name", "last_name")
        self._names = {pk: f"{first} {last}".strip() for pk, first, last in rows}
        counts = Counter(name.casefold() for name in self._names.values())
        shared = [pk for pk, name in self._names.items() if counts[name.casefold()] > 1]
        self._marks = _marks(listed.filter(pk__in=shared), marker)

    def __getitem__(self, pk: int | None) -> str:
        return self.cut_to(None, pk) if pk in self._names else ERASED_STUDENT

    def cut_to(self, longest: int | None, pk: int) -> str:
        mark = f" ({self._marks[pk]})" if pk in self._marks else ""
        return self._names[pk][: longest and longest - len(mark)] + mark


def for_instructors(course_id: int) -> Names:
    return Names(Student.objects.filter(course=course_id), _whole_ids)


def for_classmates(course_id: int) -> Names:
    """For a table or the projector. It gives at most half of any id."""
    return Names(Student.objects.filter(course=course_id), _ends_of_ids)


def hints(students: Iterable[Student]) -> dict[int, str]:
    """A few words for each student who shares a name. They give at most half of any id."""
    return _marks(students, _in_words)


def _marks(students: Iterable[Student], marker: Marker) -> dict[int, str]:
    by_name = defaultdict(list)
    for student in sorted(students, key=lambda student: student.pk):
        by_name[student.name.casefold()].append(student)
    return {
        student.pk: mark
        for group in by_name.values()
        if len(group) > 1
        for student, mark in zip(group, marker(group), strict=True)
    }


def _whole_ids(group: Sequence[Student]) -> list[str]:
    return [
        each.student_id or each.username or each.email or f"number {n}"
        for n, each in enumerate(group, 1)
    ]


def _in_words(group: Sequence[Student]) -> list[str]:
    if found := _telling_parts(group):
        label, at_end, parts = found
        return [f"{label} {'ends in' if at_end else 'starts with'} {part}" for part in parts]
    return [f"number {n} of {len(group)}: ask which is yours" for n in range(1, len(group) + 1)]


def _ends_of_ids(group: Sequence[Student]) -> list[str]:
    if found := _telling_parts(group):
        _, at_end, parts = found
        return [f"…{part}" if at_end else f"{part}…" for part in parts]
    return [f"number {n}" for n in range(1, len(group) + 1)]


def _telling_parts(group: Sequence[Student]) -> tuple[str, bool, list[str]] | None:
    """The shortest ends or starts of one kind of id that all differ."""
    for label, ids in (
        ("ID", [each.student_id for each in group]),
        ("username", [each.username for each in group]),
        ("e-mail name", [each.email.partition("@")[0] for each in group]),
    ):
        for size in range(2, min(min(map(len, ids)) // 2, LONGEST_PART) + 1):
            for at_end, part in ((True, slice(-size, None)), (False, slice(size))):
                if len({each[part].casefold() for each in ids}) == len(group):
                    return label, at_end, [each[part] for each in ids]
    return None
