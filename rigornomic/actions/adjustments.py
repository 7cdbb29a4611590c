"""How a rule changes a tracker, and how a ruling takes that change back (E8)."""

from decimal import Decimal

from django.db.models import Max, Q

from rigornomic.actions import trackers
from rigornomic.actions.acts import Act
from rigornomic.law import running_effects
from rigornomic.models.adjustments import Adjustment
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass, Entry
from rigornomic.models.rules import Rule
from rigornomic.models.rulings import nullifications
from rigornomic.models.trackers import Cell, Tracker
from rigornomic.ruleset.effects import Occasion
from rigornomic.text.name_keys import key_of
from rigornomic.text.numbers import written

RESET = "reset"


def provide_trackers(act: Act, rule: Rule) -> None:
    """Begin each tracker that the rule's effects name and the game lacks."""
    if not rule.running:
        return
    kept = running_effects.kept_trackers(act.game)
    for name in (effect.tracker for effect in rule.effects):
        if key_of(name) not in kept and len(kept) < trackers.MAX_TRACKERS:
            kept[key_of(name)] = tracker = act.game.trackers.create(
                name=name, holds=Tracker.Holds.NUMBER, per_citizen=True, initial="0", rule=rule
            )
            effect = f"{name} is now tracked for each citizen, starting at 0."
            act.log(ActionClass.RULING, "tracker.created", tracker, effect, rule=rule, ruling="E1")


def make(cell: Cell, value: str, entry: Entry, occasion: str, cause: Entry) -> None:
    """`entry` reports the change, and `cause` its occasion."""
    Adjustment.objects.create(
        game_id=entry.game_id,
        rule_id=entry.rule_id,
        tracker=cell.tracker,
        citizen_id=cell.citizen_id,
        occasion=occasion,
        subject_id=cause.target_id,
        cause_entry=cause.number,
        entry=entry.number,
        before=cell.value,
        after=value,
    )
    if value != cell.value:
        trackers.write(cell, value, entry)


def review(act: Act, rule: int | Rule, by: Citizen | None) -> None:
    """After a ruling: undo what has lost its ground, and do again what has regained it."""
    rows = act.game.adjustments
    if not rows.exists():
        return
    void = _groundless(act.game)
    wrong = rows.filter((void & Q(undone=False)) | (~void & Q(undone=True)), tracker__retired=False)
    found = wrong.select_related("tracker", "citizen")
    # The latest reset first, since it hides whatever came before it.
    for row in sorted(found, key=lambda row: (row.occasion != RESET, -row.entry, row.pk)):
        resets = rows.filter(occasion=RESET, undone=False, entry__gt=row.entry)
        if not resets.filter(tracker=row.tracker, citizen=row.citizen).exists():
            _turn(act, row, rule, by)


def _groundless(game: Game) -> Q:
    nullified = [ruling.details["entry"] for ruling in nullifications(game)]
    won = game.entries.filter(
        event="cycle.won", target_id__in=game.cycles.exclude(winner=None).values("pk")
    )
    wins = won.values("target_id").annotate(last=Max("number")).values("last")
    void = Q(entry__in=nullified) | Q(cause_entry__in=nullified)
    void |= Q(occasion=RESET) & ~Q(cause_entry__in=wins)
    for status in (Occasion.ACCEPTED, Occasion.REJECTED):
        void |= Q(occasion=status) & ~Q(subject_id__in=game.proposals.filter(status=status))
    return void


def _turn(act: Act, row: Adjustment, rule: int | Rule, by: Citizen | None) -> None:
    """A number moves by the difference, so that what has been earned since is kept."""
    row.undone = not row.undone
    row.save(update_fields=["undone"])
    start, end = (row.after, row.before) if row.undone else (row.before, row.after)
    cell = trackers.cell_of(row.tracker, row.citizen)
    if row.tracker.is_number:
        value = written(Decimal(cell.value) + Decimal(end) - Decimal(start))
    else:
        value = end if cell.value == start else cell.value
    if value == cell.value:
        return
    entry = act.log(
        ActionClass.RULING,
        "tracker.undone" if row.undone else "tracker.redone",
        row.tracker,
        f"The {RESET if row.occasion == RESET else 'award'} in entry {row.entry} "
        f"{'is undone' if row.undone else 'stands again'}: "
        f"{cell} goes from {cell.value or 'empty'} to {value or 'empty'}.",
        rule=rule,
        by=by,
        ruling="E8",
        tell=[row.citizen] if row.citizen else [],
    )
    trackers.write(cell, value, entry)
