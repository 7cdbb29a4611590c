import socket
import uuid

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

from games.models.courses import Student
from games.models.people import Person
from games.models.rooms import Room

THIS_PROCESS = uuid.uuid4()


def _mark(text: str) -> str:
    return salted_hmac("heartbeat", text, algorithm="sha256").hexdigest()


def key_mark() -> str:
    return _mark("secret key")


def layer_mark() -> str:
    """Empty for the in-memory layer."""
    return _mark(f"{socket.gethostname()} {settings.REDIS_URL}") if settings.REDIS_URL else ""


class Heartbeat(models.Model):
    """When a server process was last known to be running."""

    process = models.UUIDField(primary_key=True)
    at = models.DateTimeField()
    # By these a new process compares its settings with this one's, and no secret is stored.
    key_mark = models.CharField(max_length=64, default=key_mark)
    layer_mark = models.CharField(max_length=64, blank=True, default=layer_mark)


class Presence(models.Model):
    """An open socket on a room, or on a student's classroom page."""

    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="presences")
    # Set on the classroom page and at the student's own ladder tables.
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="presences")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    process = models.UUIDField(db_index=True)

    first_version = 0
    """Not stored: the version of its room that its arrival made. Earlier pushes do not know it."""
