"""Having the computer go through a finished game."""

from django.db import transaction

from games import jobs, quotas, searches
from games.models import Job, Person, Remark, Review, Room

JOB = "review"


def ask_for(room: Room, reader: Person | None) -> None:
    # Pages ask again and again while they wait, and a read should not take the write lock.
    if not Job.objects.filter(kind=JOB, key=room.pk).exists():
        quotas.require_short_queue(jobs.Priority.REVIEW, reader)
        quotas.spend(quotas.REVIEWS, reader)
        jobs.enqueue(JOB, room.pk)


def after_game(room: Room) -> None:
    """A ladder game is wanted for the course's reports. Any other waits for a reader."""
    if room.ladder_table:
        jobs.enqueue(JOB, room.pk)


def run(key: str) -> None:
    unreviewed = Room.objects.filter(pk=int(key), review=None)
    room = unreviewed.first()
    if room is None or not room.finished:
        return
    remarks = searches.compute(jobs.Priority.REVIEW, room.rules.reviewer, room.rules.fold(room))
    with transaction.atomic():
        review, is_first = Review.objects.get_or_create(room=room)
        if is_first:
            Remark.objects.bulk_create(Remark.of(review, remark) for remark in remarks)
