"""What becomes of progress when its owner signs in, asks for their data, or never comes back."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.actions.sweeps import BATCH, UNUSED_GUEST
from games.models import Person
from games.path.models import Climb, Miss


def hand_over(account: Person, guest: Person) -> None:
    """Where both have tried a level, the account keeps its own run, the most stars and the
    earliest date."""
    own = {(each.track, each.level): each for each in account.climbs.all()}
    for climb in guest.climbs.all():
        kept = own.get((climb.track, climb.level), climb)
        if climb.stars and not kept.stars:
            kept.task, kept.run_stars = None, climb.stars
        kept.person, kept.stars = account, max(kept.stars, climb.stars)
        kept.updated_at = max(kept.updated_at, climb.updated_at)
        if climb.earned_at and (kept.earned_at is None or climb.earned_at < kept.earned_at):
            kept.earned_at, kept.earned_hints = climb.earned_at, climb.earned_hints
        kept.save()
    missed = set(account.misses.values_list("track", "idea"))
    new = [miss.pk for miss in guest.misses.all() if (miss.track, miss.idea) not in missed]
    guest.misses.filter(pk__in=new).update(person=account)
    guest.climbs.all().delete()
    guest.misses.all().delete()


def data_of(person: Person) -> dict[str, Any]:
    levels = ("track", "level", "stars", "earned_at", "earned_hints", "answer", "updated_at")
    ideas = ("track", "idea", "times", "missed_at")
    return {
        "levels": list(person.climbs.order_by("pk").values(*levels)),
        "ideas_missed": list(person.misses.order_by("pk").values(*ideas)),
    }


def sweep() -> None:
    """A guest who finished no level and has not come back leaves nothing, so that they can go."""
    long_ago = timezone.now() - UNUSED_GUEST
    alive = Climb.objects.filter(Q(stars__gt=0) | Q(updated_at__gte=long_ago))
    lately = Miss.objects.filter(missed_at__gte=long_ago)
    for model in (Climb, Miss):
        gone = model.objects.filter(person__username=None, person__student=None)
        for rows in (alive, lately):
            gone = gone.exclude(person__in=rows.values("person"))
        gone.filter(pk__in=list(gone.values_list("pk", flat=True)[:BATCH])).delete()
