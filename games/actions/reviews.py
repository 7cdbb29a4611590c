"""Having the computer go through a finished game."""

from django.db import transaction

from games.background import jobs, search_pools
from games.limits import quotas
from games.models import Job, Person, Remark, Review, Room, ladder_table
from games.registry import plugin_of

JOB = "review"


def up_to_date(room: Room) -> Review | None:
    return Review.objects.filter(room=room, edition__gte=Review.EDITION).first()


def ask_for(room: Room, reader: Person | None) -> None:
    # Pages ask again and again while they wait, and a read should not take the write lock.
    if not Job.objects.filter(kind=JOB, key=room.pk).exists():
        quotas.require_short_queue(jobs.Priority.REVIEW, reader)
        quotas.spend(quotas.REVIEWS, reader)
        jobs.enqueue(JOB, room.pk)


def after_game(room: Room) -> None:
    """A ladder game is wanted for the course's reports. Any other waits for a reader."""
    if ladder_table(room):
        jobs.enqueue(JOB, room.pk)


def run(key: str) -> None:
    room = Room.objects.filter(pk=int(key)).first()
    if room is None or not room.finished or up_to_date(room):
        return
    remarks = search_pools.compute(
        jobs.Priority.REVIEW, plugin_of(room).reviewer, plugin_of(room).fold(room)
    )
    with transaction.atomic():
        Review.objects.filter(room=room, edition__lt=Review.EDITION).delete()
        review, is_first = Review.objects.get_or_create(room=room, edition=Review.EDITION)
        if is_first:
            Remark.objects.bulk_create(Remark.of(review, remark) for remark in remarks)
