"""Cycles are won, and the game is not (rule 110, ruling B8)."""

from itertools import count

from rigornomic.actions import resets
from rigornomic.actions.acts import Act
from rigornomic.law import clerk, running_effects, scores
from rigornomic.models.citizens import Citizen, Cycle, Player
from rigornomic.models.log import ActionClass
from rigornomic.models.rules import Rule
from rigornomic.models.standings import Victory
from rigornomic.models.trackers import Tracker
from rigornomic.refusals import Barred
from rigornomic.ruleset.effects import Win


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
    entry = act.log(
        ActionClass.WINNING,
        "cycle.won",
        cycle,
        f"{citizen} won {cycle}.",
        rule=rule,
        by=by,
        ruling="B8",
        tell=act.game.citizens.filter(player__isnull=False),
    )
    _remember(act, cycle, entry.rule)
    resets.after_win(act, entry)
    settle(act)
    return cycle


def withdraw_win(act: Act, cycle: Cycle, rule: int | Rule, by: Citizen | None) -> Cycle:
    """The cycle is open again. A later one stays open too, and rule 110 fills the lowest first."""
    cycle.refresh_from_db()
    if (former := cycle.winner) is None:
        raise Barred(f"{cycle} has no winner, so there is no win to undo.", 110)
    cycle.winner = None
    cycle.save(update_fields=["winner"])
    Victory.objects.filter(cycle=cycle).delete()
    act.log(
        ActionClass.WINNING,
        "cycle.win_withdrawn",
        cycle,
        f"{former}'s win of {cycle} is undone. Its winner is not yet determined.",
        rule=rule,
        by=by,
        ruling="B8",
        tell=act.game.citizens.filter(player__isnull=False),
    )
    resets.after_withdrawal(act, rule, by)
    return cycle


def note_seen(player: Player, cycle: Cycle) -> None:
    """Not game state, so it is not logged."""
    if victory := player.unseen_victories.filter(cycle=cycle).first():
        victory.unseen_by.remove(player)


def _remember(act: Act, cycle: Cycle, rule: Rule) -> None:
    victory = Victory(cycle=cycle, tracker=_scoreboard(act, rule))
    if tracker := victory.tracker:
        final = {citizen.pk: value for citizen, value in scores.values_of(tracker).items()}
        moved = scores.movements(tracker, scores.span_of(cycle)[0], act.game.last_entry)
        victory.scores, victory.leads = list(final.items()), scores.lead_changes(moved, final)
    victory.save()
    victory.unseen_by.set(act.game.players.filter(citizen__isnull=False))


def _scoreboard(act: Act, rule: Rule) -> Tracker | None:
    """The tracker that the winning rule races for or calls for, or else the game's first."""
    for running in running_effects.live(act.game, Win):
        if running.rule == rule:
            return running.tracker
    kept = act.game.trackers.filter(retired=False, per_citizen=True, holds=Tracker.Holds.NUMBER)
    return kept.filter(rule=rule).first() or kept.first()


def _open(act: Act, rule: int | Rule, by: Citizen | None) -> Cycle:
    taken = set(act.game.cycles.values_list("number", flat=True))
    cycle = act.game.cycles.create(number=next(n for n in count(1) if n not in taken))
    effect = f"{cycle} began. Its winner is not yet determined."
    act.log(ActionClass.WINNING, "cycle.opened", cycle, effect, rule=rule, by=by)
    return cycle
