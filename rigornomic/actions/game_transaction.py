"""The one way into a game: lock it, catch it up, act, and let the consequences follow."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.live import pushes
from rigornomic.actions import (
    awards,
    cases,
    cycles,
    draws,
    offices,
    proposals,
    rulings,
    scripted_citizens,
    wins,
)
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass

logger = logging.getLogger(__name__)

AREAS = (proposals, cases, offices, rulings)
"""Each has `needs(game, citizens)` and `settle(act)`."""

UNATTENDED_ENTRIES = 1000
"""Some settings let the clocks go round for ever, as when a late judge is simply drawn again."""


@contextmanager
def acting(game: Game, person_id: int | None, *, talking: bool = False) -> Iterator[Act]:
    """Read the rows that you change inside this block. A refusal undoes all of it.
    `talking` is no move, so it neither wakes resting clocks nor puts off their rest."""
    with transaction.atomic():
        game = Game.objects.select_for_update().get(pk=game.pk)
        # Read under the lock, and never backwards, so that the log's order is the order in time.
        now = max(timezone.now(), game.last_entry_at or game.founded_at)
        if game.next_due and game.next_due <= now:
            _run_until(game, now)
        if person_id and not talking and _is_abandoned(game):
            game.attended_entry = game.last_entry
            _run_until(game, now, earliest=now)
        before = game.last_entry
        player = game.players.filter(person=person_id).first() if person_id else None
        yield Act(game, now, player)
        if talking:
            game.attended_entry += game.last_entry - before
        elif player or game.last_entry > before:
            game.attended_entry = game.last_entry
        _settle(Act(game, now))
        _run_until(game, now, earliest=now)
        game.save()
        pushes.signal(group_of(game.pk))


def catch_up(game: Game) -> Game:
    """The game once all that was due has happened. Takes no lock unless something is."""
    if game.next_due is None or game.next_due > timezone.now():
        return game
    with acting(game, None) as act:
        return act.game


def catch_up_all() -> None:
    for game in Game.objects.filter(next_due__lte=timezone.now()):
        try:
            catch_up(game)
        except Exception:
            logger.exception("The clock of Rigornomic game %s is stuck", game.pk)


def timers(game: Game) -> list[Timer]:
    """T4: by instant, then by the rule's present number, then by which clock started first."""
    running = [timer for area in (proposals, cases, offices, awards) for timer in area.timers(game)]
    numbers = dict(game.rules.filter(origin__isnull=False).values_list("origin", "number"))
    return sorted(running, key=lambda t: (t.due, t.number or numbers[t.rule], t.started))


def needs(game: Game, citizens: list[Citizen]) -> list[Need]:
    """By deadline, and then those with none. Of two that fall together, a penalty comes first."""
    found = [need for area in AREAS for need in area.needs(game, citizens)]
    return sorted(found, key=lambda n: (n.due is None, n.due or game.founded_at, not n.penalty))


def needs_of(game: Game, citizen: Citizen | None) -> list[Need]:
    return needs(game, [citizen]) if citizen else []


def group_of(game_id: int) -> str:
    return f"rigornomic.{game_id}"


def _run_until(game: Game, now: datetime, earliest: datetime | None = None) -> None:
    """A timer takes effect at its due instant (T5), or if an amendment has put that in the past,
    at the instant of the amendment (P9). Draws are never back-dated, so they come last."""
    at = earliest or game.last_entry_at or game.founded_at
    if _is_abandoned(game):
        return
    while not _is_abandoned(game):
        first = next(iter(timers(game)), None)
        if first and first.due <= now:
            at = max(at, first.due)
            first.fire(Act(game, at))
        elif draws.follow_standing_orders(Act(game, now)):
            at = now
        else:
            game.next_due = first.due if first else None
            return
        _settle(Act(game, at))
    game.next_due = None
    effect = "Nobody has acted for a long time, so the clocks rest until somebody does."
    actions = game.rules.get(origin=103)
    Act(game, at).log(ActionClass.RULING, "game.resting", actions, effect, rule=actions)


def _is_abandoned(game: Game) -> bool:
    return game.last_entry - game.attended_entry >= UNATTENDED_ENTRIES


def _settle(act: Act) -> None:
    """Apply each rule that waits for a state and not for a time, until none has more to do."""
    settled = None
    while settled != act.game.last_entry:
        settled = act.game.last_entry
        wins.settle(act)
        for area in AREAS:
            area.settle(act)
        cycles.settle(act)
        scripted_citizens.settle(act)
