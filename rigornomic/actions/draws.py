"""The Poobah of Randomness: draws, standing orders and the duty to draw (rule 309, R1, R2)."""

import secrets
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from rigornomic.actions import cases, duties, elections, tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Owed, Timer
from rigornomic.law import clerk
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import RANDOMNESS, Draw, Office, Tenure
from rigornomic.refusals import Barred


def choose(pool: list[Citizen]) -> Citizen:
    return secrets.choice(pool)


def judges_are_drawn(game: Game) -> bool:
    return clerk.of(game).runs(clerk.Automation.DRAWS)


def owed(game: Game) -> list[Owed]:
    """The draws that can be made now, oldest first."""
    judges = cases.owed_draws(game) if judges_are_drawn(game) else []
    debts = [debt for debt in (*judges, *elections.owed_draws(game)) if debt.pool]
    return sorted(debts, key=lambda debt: debt.started)


def poobahs(game: Game) -> list[Tenure]:
    held = Tenure.objects.filter(office__game=game, office__origin=RANDOMNESS)
    return list(held.select_related("citizen"))


def draw(act: Act, subject_kind: str, subject_id: int) -> Citizen:
    poobah = act.living_citizen()
    if all(tenure.citizen != poobah for tenure in poobahs(act.game)):
        raise Barred("Only the Poobah of Randomness makes a draw.", 309)
    for debt in owed(act.game):
        if (debt.subject.kind, debt.subject.pk) == (subject_kind, subject_id):
            return _make(act, debt, poobah, Draw.Manner.BY_HAND)
    if subject_kind != Office.kind and not judges_are_drawn(act.game):
        raise Barred("The clerk no longer draws judges. Record a ruling instead.", 303, "M1")
    raise Barred("No draw is owed for that, and a draw is never made again.", 309, "R2")


def set_standing_order(act: Act, standing: bool) -> None:
    citizen = act.living_citizen()
    office = act.game.offices.filter(origin=RANDOMNESS).first()
    if office is None:
        raise Barred("There is no Poobah of Randomness any more.", 309)
    tenures.acting_holder(act, office)
    if citizen.standing_order == standing:
        raise Barred(f"Your standing order is {'on' if standing else 'off'} already.", 309, "R2")
    citizen.standing_order = standing
    citizen.save(update_fields=["standing_order"])
    effect = f"{citizen} {'gives a' if standing else 'revokes the'} standing order to draw at once."
    act.log(
        ActionClass.OFFICIATING,
        "office.standing_order",
        office,
        effect,
        rule=309,
        by=citizen,
        ruling="R2",
    )


def follow_standing_orders(act: Act) -> bool:
    """Make the oldest draw that need wait for nobody, if there is one."""
    living = [tenure.citizen for tenure in poobahs(act.game) if tenure.citizen.alive]
    poobah = next((citizen for citizen in living if citizen.standing_order), None)
    if living and not poobah:
        return False
    for debt in owed(act.game):
        if poobah or _is_tie(debt):
            manner = Draw.Manner.STANDING_ORDER if poobah else Draw.Manner.NO_POOBAH
            _make(act, debt, poobah, manner)
            return True
    return False


def deadlines(game: Game) -> Iterator[tuple[Citizen, Owed, datetime]]:
    """R1: by when each holder must make each draw."""
    held = poobahs(game)
    living = [tenure.citizen for tenure in held if tenure.citizen.alive]
    if not held or any(citizen.standing_order for citizen in living):
        return
    days = clerk.of(game).duty_days
    for debt in owed(game):
        if living or not _is_tie(debt):
            for tenure in held:
                start = max(debt.since, tenure.answerable_since or tenure.since)
                yield tenure.citizen, debt, game.calendar.after_complete_days(start, days)


def timers(game: Game) -> Iterator[Timer]:
    running = list(deadlines(game))
    if running and duties.enforced(game):
        for poobah, debt, due in running:
            failure = f"did not draw {debt.purpose} in time"
            punish = partial(duties.punish, citizen=poobah, failure=failure, ruling="R1")
            yield Timer(due, 308, debt.started, punish)


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    penalty = duties.PENALTY if duties.enforced(game) else ""
    for poobah, debt, due in deadlines(game):
        if poobah in citizens:
            what = f"Draw {debt.purpose}"
            yield Need(poobah.pk, debt.subject, what, due, penalty)


def settle(act: Act) -> None:
    """Nobody is blamed for the days in which the clerk would not let them draw."""
    held = Tenure.objects.filter(office__game=act.game, office__origin=RANDOMNESS)
    if judges_are_drawn(act.game):
        held.filter(answerable_since=None).update(answerable_since=act.now)
    else:
        held.update(answerable_since=None)


def _is_tie(debt: Owed) -> bool:
    return isinstance(debt.subject, Office)


def _make(act: Act, debt: Owed, poobah: Citizen | None, manner: Draw.Manner) -> Citizen:
    result = choose(debt.pool)
    among = f"from {tenures.listed(debt.pool)}" if len(debt.pool) > 1 else "(the only choice)"
    effect = f"{poobah or 'The server'} draws {result} {among}, {manner.label}, for {debt.purpose}."
    entry = act.log(
        ActionClass.OFFICIATING if poobah else ActionClass.RULING,
        "draw.made",
        debt.subject,
        effect,
        rule=debt.rule,
        by=poobah,
        ruling="R2" if poobah else "O4",
    )
    record = act.game.draws.create(
        entry=entry, purpose=debt.purpose, result=result, poobah=poobah, manner=manner
    )
    record.pool.set(debt.pool)
    debt.assign(act, result, poobah)
    return result
