"""Which puzzle a day has. It is never one that a class has been set."""

import threading
from collections.abc import Collection
from datetime import date

from django.db.models import Max
from django.utils.crypto import salted_hmac

from games import registry
from games.daily.models import Puzzle
from games.engine.refusals import Illegal
from games.play.daily_puzzles import DailyPuzzle
from games.play.problem_kinds import Compute

_making = threading.Lock()
"""A class that asks all at once waits for one search. Between processes the constraint decides."""


def set_among(subjects: Collection[str]) -> dict[str, bool]:
    """Those that are set, each with whether some class can already see that it is."""
    found: dict[str, bool] = {}
    for offer in registry.set_subjects:
        for subject, is_open in offer(subjects):
            found[subject] = is_open or found.get(subject, False)
    return found


def puzzle_for(plugin: DailyPuzzle, day: date, compute: Compute) -> Puzzle:
    standing = Puzzle.objects.filter(game=plugin.game, day=day, withdrawn=False)
    if (puzzle := standing.first()) and not set_among([puzzle.subject]):
        return puzzle
    barred = set_among({*plugin.pool(), *standing.values_list("subject", flat=True)})
    with _making:
        standing.filter(subject__in=barred).update(withdrawn=True)
        if puzzle := standing.first():
            return puzzle
        subject = _longest_unused(plugin, barred)
        made = {"subject": subject, "content": plugin.make(subject, compute)}
        return Puzzle.objects.get_or_create(made, game=plugin.game, day=day, withdrawn=False)[0]


def _longest_unused(plugin: DailyPuzzle, barred: Collection[str]) -> str:
    """Each server has an order of its own, which nobody can work out from the source."""
    used = dict(Puzzle.objects.filter(game=plugin.game).values_list("subject").annotate(Max("day")))

    def turn(subject: str) -> tuple[date, bytes]:
        return used.get(subject, date.min), salted_hmac("daily puzzle", subject).digest()

    if not (free := [subject for subject in plugin.pool() if subject not in barred]):
        raise Illegal("This game has no puzzle today. Try the other one, or come back tomorrow.")
    return min(free, key=turn)
