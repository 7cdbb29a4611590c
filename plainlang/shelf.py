"""Every match on this site, shipped or authored, by its key. `access.py` says who may see what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from django.db.models import Case, Q, QuerySet, Value, When

from games.models import Person, Student
from plainlang.engine.matches import Difficulty, Match
from plainlang.engine.matchfile import read_match
from plainlang.models.matches import Audience, AuthoredMatch, Visibility

GONE = "This match has been deleted or made private. Pick another."


@dataclass(frozen=True)
class Entry:
    """What a list may say of a match. Nothing here gives the norm away."""

    key: str
    title: str
    difficulty: Difficulty
    size: int
    author_id: int | None = None
    public: bool = True
    course_id: int | None = None
    accepted: bool = False
    """It is a copy of what a student handed in, on their class's shelf."""
    credit: str = ""
    """That student's name."""
    daily: bool = False
    """The daily puzzle shows its norm to anyone, so it is dealt only to those who pick it."""

    @property
    def group(self) -> str:
        """The heading under which lists put it."""
        return "From the daily puzzle" if self.daily else self.difficulty.title()

    @property
    def audience(self) -> Audience:
        return Audience(Visibility.PUBLIC if self.public else Visibility.PRIVATE, self.course_id)

    @property
    def reach(self) -> str:
        return "shared with a course" if self.course_id else str(self.audience)


@cache
def _folder(name: str) -> Mapping[str, Match]:
    texts = {
        file.name.removesuffix(".txt"): file.read_text("utf-8")
        for file in (files("plainlang") / name).iterdir()
        if file.name.endswith(".txt")
    }
    return {key: read_match(texts[key]) for key in sorted(texts)}


@cache
def library() -> Mapping[str, Match]:
    return MappingProxyType({**_folder("library"), **_folder("everyday")})


def daily_pool() -> tuple[str, ...]:
    """The keys of the library's matches that the daily puzzle uses, in alphabetical order."""
    return tuple(_folder("everyday"))


def _shipped(key: str) -> Entry:
    match, daily = library()[key], key in _folder("everyday")
    return Entry(key, match.title, match.difficulty, len(match.sentences), daily=daily)


def _authored(rows: QuerySet[AuthoredMatch]) -> list[Entry]:
    credit = Case(When(accepted=True, then="author__name"), default=Value(""))
    columns = rows.values_list(
        "key", "title", "difficulty", "size", "author", "visibility", "course", "accepted", credit
    )
    return [
        Entry(key, title, Difficulty(difficulty), size, author, shown == Visibility.PUBLIC, *rest)
        for key, title, difficulty, size, author, shown, *rest in columns
    ]


def _rows(key: str) -> QuerySet[AuthoredMatch]:
    # A key may come straight from a form, and PostgreSQL cannot be asked about a NUL.
    rows = AuthoredMatch.objects.all()
    return rows.filter(key=key) if key.isprintable() else rows.none()


def entries(person: Person | None) -> list[Entry]:
    """The library, public matches, and this person's own and their courses', easiest first."""
    shown = Q(visibility=Visibility.PUBLIC)
    if person:
        enrolled = Student.objects.filter(person=person, dropped=False).values("course")
        shown |= Q(author=person) | Q(course__in=person.taught_courses.all())
        shown |= Q(course__in=enrolled)
    found = [*map(_shipped, library()), *_authored(AuthoredMatch.objects.filter(shown))]
    return sorted(found, key=easiest_first)


def of_class(course_id: int) -> list[Entry]:
    """The matches that its students wrote, and its instructors accepted."""
    rows = AuthoredMatch.objects.filter(course=course_id, accepted=True)
    return sorted(_authored(rows), key=easiest_first)


def whole_library() -> list[Entry]:
    return sorted(map(_shipped, library()), key=easiest_first)


def shipped(difficulty: str) -> list[Entry]:
    """The matches of one difficulty, or of all, that a table may be dealt without picking one.
    They run from the easiest and shortest."""
    dealt = (entry for entry in whole_library() if not entry.daily)
    return [entry for entry in dealt if difficulty in ("", entry.difficulty)]


def easiest_first(entry: Entry) -> tuple[bool, int, int, str, str]:
    """But the daily puzzle's come last."""
    level = list(Difficulty).index(entry.difficulty)
    return entry.daily, level, entry.size, entry.title, entry.key


def entry(key: str) -> Entry | None:
    return _shipped(key) if key in library() else next(iter(_authored(_rows(key))), None)


def find(key: str) -> Match | None:
    if key in library():
        return library()[key]
    row = _rows(key).values_list("text", "provision").first()
    return None if row is None else replace(read_match(row[0]), provision=row[1])


def provision(key: str) -> str:
    """The prose that a match was written from. It gives the norm away."""
    if key in library():
        return library()[key].provision
    return _rows(key).values_list("provision", flat=True).first() or ""
