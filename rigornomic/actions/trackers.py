"""Values that the players keep for their own rules. An edit needs no second signature."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from games.engine.refusals import Malformed, Stale
from rigornomic.actions.acts import Act
from rigornomic.law import entities, running_effects
from rigornomic.law.tracker_values import NUMBER, Edit, read_edit, read_value
from rigornomic.models.citizens import Citizen
from rigornomic.models.log import ActionClass, Entry
from rigornomic.models.trackers import Cell, Tracker
from rigornomic.refusals import Barred
from rigornomic.text.name_keys import key_of
from rigornomic.text.numbers import written

MAX_TRACKERS = 30


def create(
    act: Act,
    *,
    name: str,
    holds: str,
    per_citizen: bool,
    rule_id: int,
    choices: Sequence[str] = (),
    initial: str = "",
) -> Tracker:
    citizen = act.living_citizen()
    kept = [key_of(tracker.name) for tracker in act.game.trackers.filter(retired=False)]
    if key_of(name) in kept:
        raise Barred(f"There is already a tracker called {name}.", 102, "B4")
    if len(kept) >= MAX_TRACKERS:
        raise Malformed(f"A game can keep {MAX_TRACKERS} trackers at once. Retire one first.")
    tracker = Tracker(
        game=act.game,
        name=name,
        holds=holds,
        per_citizen=per_citizen,
        choices=list(choices) if holds == Tracker.Holds.CHOICE else [],
        rule=entities.cited_rule(act.game, rule_id),
    )
    tracker.initial = read_value(tracker, initial)
    tracker.save()
    scope = "each citizen" if per_citizen else "the game"
    effect = f"{citizen} began to track {name} for {scope}, starting {_at(tracker.initial)}."
    _log(act, tracker, "created", effect)
    return tracker


def edit(
    act: Act, tracker_id: int, citizen_id: int | None, value: str, *, version: int, comment: str
) -> Tracker:
    """`version` is that of the cell as its editor saw it. Adding needs none: it overwrites
    nothing, so two additions at once both count."""
    tracker = _editable(act, tracker_id, per_citizen=citizen_id is not None)
    owner = None if citizen_id is None else entities.get(act.game.citizens, citizen_id)
    cell, wanted = cell_of(tracker, owner), read_edit(tracker, value)
    if cell.version != version and not wanted.adds:
        raise _stale([cell])
    if not _apply(act, cell, wanted, comment):
        raise Barred(f"{cell} is already {cell.value or 'empty'}.", 103)
    return tracker


def edit_many(
    act: Act, tracker_id: int, values: Mapping[int, str], *, seen: int, comment: str
) -> Tracker:
    """`values` is what was typed for each citizen, and `seen` the log's last entry as its editor
    saw it. A refusal undoes them all."""
    tracker = _editable(act, tracker_id, per_citizen=True)
    edits = [
        (cell_of(tracker, entities.get(act.game.citizens, pk)), read_edit(tracker, typed))
        for pk, typed in values.items()
    ]
    moved = set(tracker.movements.filter(entry_number__gt=seen).values_list("citizen", flat=True))
    if stale := [cell for cell, wanted in edits if cell.citizen_id in moved and not wanted.adds]:
        raise _stale(stale)
    if not sum(_apply(act, cell, wanted, comment) for cell, wanted in edits):
        raise Barred("That would leave every value as it is.", 103)
    return tracker


def write(cell: Cell, value: str, entry: Entry) -> None:
    """The one way in which a value changes. `entry` is the line of the log that says so."""
    before, cell.value = cell.value, value
    cell.version += 1
    cell.save()
    cell.tracker.movements.create(
        citizen=cell.citizen,
        entry_number=entry.number,
        at=entry.at,
        before=before,
        after=cell.value,
    )


def retire(act: Act, tracker_id: int, comment: str) -> Tracker:
    citizen = act.living_citizen()
    tracker = _kept(act, tracker_id)
    for running in running_effects.of(act.game):
        if running.tracker == tracker and not running.idle:
            raise Barred(f"{running.rule} runs on {tracker}. Amend that rule first.", ruling="E1")
    tracker.retired = True
    tracker.save(update_fields=["retired"])
    _log(act, tracker, "retired", f"{citizen} retired {tracker}: {comment}", act.living())
    return tracker


def cell_of(tracker: Tracker, owner: Citizen | None) -> Cell:
    found = tracker.cells.filter(citizen=owner).first()
    return found or Cell(tracker=tracker, citizen=owner, value=tracker.initial)


def _editable(act: Act, tracker_id: int, *, per_citizen: bool) -> Tracker:
    act.living_citizen()
    tracker = _kept(act, tracker_id)
    entities.cited_rule(act.game, tracker.rule_id)
    if tracker.per_citizen != per_citizen:
        scope = "each citizen" if tracker.per_citizen else "the game as a whole"
        raise Barred(f"{tracker} is kept for {scope}.", 103)
    return tracker


def _apply(act: Act, cell: Cell, wanted: Edit, comment: str) -> bool:
    """Whether it changed anything."""
    value, step = wanted.value, ""
    if wanted.adds:
        value, step = written(Decimal(cell.value) + Decimal(value)), f" ({Decimal(value):+f})"
        if not NUMBER.fullmatch(value):
            raise Malformed(f"{cell} would have more than 15 digits before the point.")
    if value == cell.value:
        return False
    change = f"from {cell.value or 'empty'} to {value or 'empty'}{step}"
    effect = f"{act.citizen} changed {cell} {change}: {comment}"
    owners = [cell.citizen] if cell.citizen else []
    write(cell, value, _log(act, cell.tracker, "edited", effect, owners))
    return True


def _stale(cells: Sequence[Cell]) -> Stale:
    changes = " ".join(
        f"Someone changed {cell} while you were editing: it is now {cell.value or 'empty'}."
        for cell in cells
    )
    return Stale(f"{changes} Nothing was saved. Check what you typed, and save again.")


def _at(value: str) -> str:
    return f"at {value}" if value else "empty"


def _kept(act: Act, tracker_id: int) -> Tracker:
    tracker = entities.get(act.game.trackers, tracker_id)
    if tracker.retired:
        raise Barred(f"{tracker} has been retired, so it no longer changes.", 103)
    return tracker


def _log(
    act: Act, tracker: Tracker, event: str, effect: str, tell: Sequence[Citizen] = ()
) -> Entry:
    return act.log(
        ActionClass.PROCEDURAL,
        f"tracker.{event}",
        tracker,
        effect,
        rule=tracker.rule,
        by=act.citizen,
        tell=tell,
    )
