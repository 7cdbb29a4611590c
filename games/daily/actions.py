"""Beginning, working at and finishing a daily puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.actions import rooms
from games.actions.locks import changing, holding
from games.actions.sweeps import BATCH
from games.daily import choosing, days
from games.daily.models import Entry, Puzzle, entries_in
from games.engine.refusals import Illegal
from games.engine.table import Outcome, Phase
from games.models import Person, Room
from games.play.daily_puzzles import PlayedDaily, Stroke

MOST_PENALTIES = 50
OVER = "You have already finished this puzzle. Reload the page to see your result."
GONE = "This puzzle is no longer open. Reload the page for today's."


def begin(person: Person, puzzle: Puzzle, textbook: str) -> Entry:
    """Or the entry that they already have for its day."""
    with holding(person.pk):
        entry, new = person.daily_entries.get_or_create(
            game=puzzle.game, day=puzzle.day, defaults={"puzzle": puzzle, "textbook": textbook}
        )
        if new and isinstance(entry.plugin, PlayedDaily):
            entry.room = entry.plugin.begin(puzzle.content, person)
            entry.save()
    return entry


@contextmanager
def _unfinished(entry: Entry) -> Iterator[Entry]:
    with transaction.atomic():
        locked = Entry.objects.select_for_update().filter(pk=entry.pk).first()
        if locked is None or locked.finished_at:
            raise Illegal(OVER if locked else GONE)
        yield locked
        locked.save()


def write(entry: Entry, textbook: str, draft: str) -> None:
    with _unfinished(entry) as entry:
        entry.textbook, entry.drafts[textbook] = textbook, draft


def penalise(entry: Entry, stroke: Stroke, what: str) -> Entry:
    """The same hint or wrong answer counts once, so a request can safely be sent again."""
    penalty = [stroke.value, sha256(what.encode()).hexdigest()[:16]]
    with _unfinished(entry) as entry:
        if penalty not in entry.penalties and len(entry.penalties) < MOST_PENALTIES:
            entry.penalties.append(penalty)
    return entry


def finish(entry: Entry, textbook: str, answer: str, steps: int = 0) -> None:
    """With the length of their right answer, or with none if they give up."""
    with _unfinished(entry) as entry:
        entry.textbook, entry.drafts[textbook] = textbook, answer
        entry.finished_at, entry.solved = timezone.now(), steps > 0
        extra = "".join(stroke for stroke, _ in entry.penalties)
        entry.strokes = Stroke.STEP * (steps - 1) + extra + Stroke.FINISH * entry.solved


def after_game(room: Room) -> None:
    _record(entries_in(room))


def _record(entries: QuerySet[Entry]) -> None:
    """The results of the rooms that have ended. It is safe to do twice."""
    ended = entries.filter(finished_at=None, room__phase=Phase.FINISHED)
    for entry in ended.select_related("room")[:BATCH]:
        room, plugin = entry.room, entry.plugin
        assert room
        assert room.finished_at
        assert isinstance(plugin, PlayedDaily)
        if room.finished_at < days.last_moment(entry.day):
            Entry.objects.filter(pk=entry.pk).update(
                finished_at=room.finished_at,
                solved=room.seated[0].outcome == Outcome.WON,
                strokes="".join(plugin.strokes(room)),
                known=plugin.was_known(room),
            )


def catch_up(entries: QuerySet[Entry]) -> None:
    """Record what a crash left unrecorded, and drop what can no longer be finished.

    Whoever has begun a puzzle that is then set in secret goes on with it, since taking it away
    would tell them what is on the paper.
    """
    _record(entries)
    unfinished = entries.filter(finished_at=None)
    if begun := set(unfinished.values_list("puzzle__subject", "day").distinct()):
        subjects, now = choosing.set_among({subject for subject, _ in begun}), timezone.now()
        known = [subject for subject, is_open in subjects.items() if is_open]
        lapsed = [day for _, day in begun if now >= days.last_moment(day)]
        over = unfinished.filter(Q(puzzle__subject__in=known) | Q(day__in=lapsed))
        for entry in over.select_related("room")[:BATCH] if known or lapsed else ():
            _drop(entry)


@transaction.atomic
def _drop(entry: Entry) -> None:
    dropped, _ = Entry.objects.filter(pk=entry.pk, finished_at=None).delete()
    if dropped and entry.room:
        with changing(entry.room) as room:
            if not room.finished:
                rooms.stop(room)


def sweep() -> None:
    catch_up(Entry.objects.all())


def hand_over(account: Person, guest: Person) -> None:
    """Where both have had a go, the one that ended first stands, so signing in is no second try."""
    _record(Entry.objects.filter(person__in=[account, guest]))
    never = datetime.max.replace(tzinfo=UTC)
    own = {(each.game, each.day): each for each in account.daily_entries.all()}
    for theirs in guest.daily_entries.all():
        if mine := own.get((theirs.game, theirs.day)):
            later = max(theirs, mine, key=lambda each: each.finished_at or never)
            _drop(later)
            later.delete()
    guest.daily_entries.update(person=account)
