"""Cycles are won, and the game is not (rule 110, ruling B8)."""

from itertools import count

from rigornomic.actions.acts import Act
from rigornomic.law import clerk
from rigornomic.models.citizens import Citizen, Cycle
from rigornomic.models.log import ActionClass
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred


def settle(act: Act) -> None:
    none_open = not act.game.cycles.filter(winner=None).exists()
    if none_open and clerk.of(act.game).runs(clerk.Automation.CYCLES):
        _open(act, 110, None)


def declare_winner(act: Act, citizen: Citizen, rule: int | Rule, by: Citizen | None) -> Cycle:
    """If rule 110 is manual and no cycle is open, this ruling also opens the one that is won."""
    if not citizen.entries.exists():
        raise Barred(f"Only a present or past player can win, and {citizen} has had none.", 110)
    cycle = act.game.cycles.filter(winner=None).first() or _open(act, rule, by)
    cycle.winner = citizen
    cycle.save(update_fields=["winner"])
    act.log(
        ActionClass.WINNING,
        "cycle.won",
        cycle,
        f"{citizen} won {cycle}.",
        rule=rule,
        by=by,
        ruling="B8",
        tell=act.game.citizens.filter(player__isnull=False),
    )
    settle(act)
    return cycle


def _open(act: Act, rule: int | Rule, by: Citizen | None) -> Cycle:
    taken = set(act.game.cycles.values_list("number", flat=True))
    cycle = act.game.cycles.create(number=next(n for n in count(1) if n not in taken))
    effect = f"{cycle} began. Its winner is not yet determined."
    act.log(ActionClass.WINNING, "cycle.opened", cycle, effect, rule=rule, by=by)
    return cycle
