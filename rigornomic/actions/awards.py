"""The awards that rules declare (E2 to E5)."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from functools import partial

from rigornomic.actions import adjustments, trackers, wins
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law import running_effects
from rigornomic.law.running_effects import Running
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass, Entry
from rigornomic.ruleset.effects import Award, Occasion, so_many
from rigornomic.text.numbers import written


def give(act: Act, occasion: Occasion, citizen: Citizen, cause: Entry, why: str) -> None:
    """Once for each citizen and the target of `cause`. `why` is a clause: "Prop 4 was Accepted"."""
    due = [
        each
        for each in running_effects.of(act.game)
        if isinstance(each.effect, Award) and each.effect.occasion == occasion and not each.idle
    ]
    if not due or citizen.participation == Participation.DEAD:
        return
    if act.game.adjustments.filter(occasion=occasion, subject_id=cause.target_id, citizen=citizen):
        return
    for running in due:
        _pay(act, running, citizen, cause, why)
    wins.settle(act)


def timers(game: Game) -> Iterator[Timer]:
    for running in running_effects.of(game):
        if due := running.period_ends:
            rule, fire = running.rule, partial(_end_period, running)
            yield Timer(due, rule.origin or 0, running.notes["entry"], fire, rule.number)


def _end_period(running: Running, act: Act) -> None:
    """It is logged even if nobody is paid, so that an abandoned game comes to rest (T5)."""
    rule = running.rule
    # The day that begins at this instant is the first of the next period.
    running.note(since=(act.now - timedelta(microseconds=1)).isoformat())
    effect = f"A period of Rule {rule.number}'s award of {running.effect.tracker} has passed."
    if running.idle:
        effect += f" Nothing is given. {running.idle}"
    cause = act.log(ActionClass.RULING, "award.period", rule, effect, rule=rule, ruling="E5")
    for citizen in [] if running.idle else act.living():
        _pay(act, running, citizen, cause, "a period has passed")


def _pay(act: Act, running: Running, citizen: Citizen, cause: Entry, why: str) -> None:
    award, tracker = running.effect, running.tracker
    assert isinstance(award, Award)
    assert tracker
    change, roll = award.draw()
    cell = trackers.cell_of(tracker, citizen)
    value = written(Decimal(cell.value) + change)
    effect = (
        f"{citizen} {'loses' if change < 0 else 'gains'} {so_many(abs(change), tracker)}, "
        f"from {cell.value} to {value}, because {why}.{roll and f' The clerk {roll}.'}"
    )
    entry = act.log(ActionClass.RULING, "tracker.awarded", tracker, effect, rule=running.rule)
    adjustments.make(cell, value, entry, award.occasion, cause)
