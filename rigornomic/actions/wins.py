"""The wins that rules declare (E6). Each needs somebody to reach its value anew, so one win
cannot lead to another."""

from rigornomic.actions import cycles
from rigornomic.actions.acts import Act
from rigornomic.law import running_effects
from rigornomic.law.running_effects import Running
from rigornomic.models.log import ActionClass
from rigornomic.ruleset.effects import Win


def settle(act: Act) -> None:
    for running in running_effects.live(act.game, Win):
        if _decide(act, running):
            return


def _decide(act: Act, running: Running) -> bool:
    """Whether somebody has won by it."""
    reached, noted = running.at_the_mark(), running.notes.get("spent", [])
    spent = [citizen.pk for citizen in reached if citizen.pk in noted]
    if len(spent) != len(noted):
        running.note(spent=spent)
    fresh = {
        citizen: value
        for citizen, value in reached.items()
        if citizen.pk not in spent and citizen.player_id
    }
    if not fresh or not act.game.cycles.filter(winner=None).exists():
        return False
    best = max(fresh.values())
    leaders = [citizen for citizen, value in fresh.items() if value == best]
    if len(leaders) == 1:
        cycles.declare_winner(act, leaders[0], running.rule, None)
        return True
    if running.notes.get("tie") != (tie := [str(best), *(each.pk for each in leaders)]):
        running.note(tie=tie)
        assert running.tracker
        act.log(
            ActionClass.RULING,
            "tracker.tied",
            running.tracker,
            f"Nobody wins until one leads: {', '.join(map(str, leaders))} are level on {best} "
            f"{running.tracker}.",
            rule=running.rule,
            ruling="E6",
        )
    return False
