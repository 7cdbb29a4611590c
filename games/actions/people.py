"""Guests, and their way into accounts."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import registry
from games.actions.locks import announce
from games.limits import quotas
from games.models import Person, Room

RETRY_WINDOW = timedelta(minutes=1)


def admit_guest(name: str, sender: str) -> Person:
    """A new guest, or the one whom this browser or form made a moment ago."""
    quotas.spend(quotas.PEOPLE, None)
    fields = {"name": name, "password": make_password(None)}
    guest, _ = Person.objects.get_or_create(first_token=sender, defaults=fields)
    if guest.is_guest and timezone.now() - guest.created_at < RETRY_WINDOW:
        return guest
    return Person.objects.create(**fields)


def rename(person: Person, name: str) -> None:
    person.name = name
    person.save(update_fields=["name"])


def note_revocation(person_id: int) -> None:
    """Their open sockets close within seconds, and must be admitted afresh."""
    Person.objects.filter(pk=person_id).update(revocations=F("revocations") + 1)


@transaction.atomic
def adopt(account: Person, guest: Person) -> None:
    """Give an account the games that its owner played as a guest before signing in.

    A student has no password either, but is no guest: their games are graded, and the next
    person to sign in on the phone may be someone else.
    """
    if not guest.is_guest or guest.is_student:
        return
    # Or what either does in another tab could be written over, or left behind.
    both = Person.objects.filter(pk__in=[account.pk, guest.pk]).order_by("pk")
    list(both.select_for_update(no_key=True))
    seats = guest.seats.exclude(room__seats__person=account)
    for room_id in sorted(seats.values_list("room_id", flat=True)):
        announce(room_id)
    seats.update(person=account)
    account.watched_rooms.add(*guest.watched_rooms.all())
    Room.objects.filter(host=guest).update(host=account)
    for hand_over in registry.adoptions:
        hand_over(account, guest)
    for room in Room.objects.filter(barred=guest):
        room.barred.add(account)
    # Nobody can sign in as the guest again, so their name need not be kept.
    Person.objects.filter(pk=guest.pk, seats=None).delete()
