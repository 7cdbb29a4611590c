"""Who a session belongs to."""

from django.conf import settings
from django.contrib.auth.backends import ModelBackend

from games.db import compiled_queries
from games.models import Person

_people = compiled_queries.by_id(
    lambda person_id: Person.objects.filter(pk=person_id).select_related("student")
)


def drop_damaged_key(cookies: dict[str, str]) -> None:
    """A cookie can spell a NUL, which PostgreSQL refuses to look for."""
    if not cookies.get(settings.SESSION_COOKIE_NAME, "").isalnum():
        cookies.pop(settings.SESSION_COOKIE_NAME, None)


class Backend(ModelBackend):
    """Each stored session holds this class's dotted name, so moving it would sign everyone out."""

    def get_user(self, user_id: int) -> Person | None:
        return _people.first(user_id)
