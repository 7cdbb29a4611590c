"""What follows for trackers when a cycle ends, or its win is withdrawn (E6 to E8)."""

from rigornomic.actions import adjustments
from rigornomic.actions.acts import Act
from rigornomic.law import running_effects
from rigornomic.law.running_effects import Running
from rigornomic.models.citizens import Citizen
from rigornomic.models.log import ActionClass, Entry
from rigornomic.models.rules import Rule
from rigornomic.ruleset.effects import Reset, Win


def after_win(act: Act, won: Entry) -> None:
    for running in running_effects.live(act.game, Reset):
        _reset(act, running, won)
    _start_races(act)


def after_withdrawal(act: Act, rule: int | Rule, by: Citizen | None) -> None:
    adjustments.review(act, rule, by)
    _start_races(act)


def _start_races(act: Act) -> None:
    """Whoever is at the mark already has not reached it in this cycle."""
    for running in running_effects.live(act.game, Win):
        running.note(spent=[citizen.pk for citizen in running.at_the_mark()], tie=None)


def _reset(act: Act, running: Running, won: Entry) -> None:
    tracker = running.tracker
    assert tracker
    effect = f"{tracker} is reset to {tracker.initial or 'empty'}, since {won.target_name} is over."
    entry = act.log(
        ActionClass.RULING, "tracker.reset", tracker, effect, rule=running.rule, ruling="E7"
    )
    for cell in tracker.cells.order_by("citizen"):
        adjustments.make(cell, tracker.initial, entry, adjustments.RESET, won)
