"""Django's sessions and their people, read by prepared queries, since every request reads them."""

import json
from functools import lru_cache
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.db import compiled_queries
from games.models import Person

_stored = compiled_queries.by_text(lambda key: Session.objects.filter(session_key=key))
_people = compiled_queries.by_id(
    lambda person_id: Person.objects.filter(pk=person_id).select_related("student")
)


@lru_cache(maxsize=10_000)
def _unsigned(session_data: str) -> str:
    """As JSON, since a session changes the dictionary that it is given."""
    return json.dumps(db.SessionStore.decode(SessionStore(), session_data))


class SessionStore(db.SessionStore):
    def decode(self, session_data: Any) -> Any:
        return json.loads(_unsigned(session_data))

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _stored.first(key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class Backend(ModelBackend):
    """Each stored session holds this class's dotted name, so moving it would sign everyone out."""

    def get_user(self, user_id: int) -> Person | None:
        return _people.first(user_id)
