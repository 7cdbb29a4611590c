"""Which textbook a visitor reads. A game says what each book changes."""

from django.db.models import Q
from django.http import HttpRequest

from games.models import Course, Person

COOKIE = "textbook"

titles: dict[str, str] = {}
"""Others read it as `registry.textbooks`, which this layer cannot import."""


def or_default(slug: str) -> str:
    return slug if slug in titles else next(iter(titles), "")


def set_by_course(request: HttpRequest) -> Course | None:
    """The course whose book this visitor must read."""
    person = request.user
    if isinstance(person, Person) and person.is_student and not person.student.dropped:
        return person.student.course
    return None


def textbook_of(request: HttpRequest) -> str:
    """A student's course's. Anyone else's own choice, or that of the last course they teach."""
    if course := set_by_course(request):
        return or_default(course.textbook)
    if (chosen := request.COOKIES.get(COOKIE, "")) in titles:
        return chosen
    person = request.user
    if not isinstance(person, Person) or person.is_guest:
        return or_default("")
    taught = Course.objects.filter(Q(instructors=person) | Q(assistants__person=person))
    latest = taught.order_by("archived", "-pk").values_list("textbook", flat=True)
    return or_default(latest.first() or "")
