"""Values that the players keep for their own rules. An edit needs no second signature."""

import re
from collections.abc import Sequence
from decimal import Decimal

from games.engine.normalising import normalised
from games.engine.refusals import Malformed, Stale
from rigornomic.actions.acts import Act
from rigornomic.law import entities
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.log import ActionClass
from rigornomic.models.trackers import Cell, Tracker
from rigornomic.refusals import Barred
from rigornomic.text.name_keys import key_of

MAX_TRACKERS = 30
_MINUS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))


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
    """`version` is that of the cell as its editor saw it."""
    editor = act.living_citizen()
    tracker = _kept(act, tracker_id)
    entities.cited_rule(act.game, tracker.rule_id)
    if tracker.per_citizen != (citizen_id is not None):
        scope = "each citizen" if tracker.per_citizen else "the game as a whole"
        raise Barred(f"{tracker} is kept for {scope}.", 103)
    owner = None if citizen_id is None else entities.get(act.game.citizens, citizen_id)
    cell = cell_of(tracker, owner)
    what = f"{owner}'s {tracker}" if owner else str(tracker)
    if cell.version != version:
        raise Stale(
            f"Someone changed {what} while you were editing: it is now {cell.value or 'empty'}. "
            "Check your value, and save again."
        )
    old, cell.value = cell.value, read_value(tracker, value)
    if cell.value == old:
        raise Barred(f"{what} is already {old or 'empty'}.", 103)
    cell.version += 1
    cell.save()
    effect = f"{editor} changed {what} from {old or 'empty'} to {cell.value or 'empty'}: {comment}"
    _log(act, tracker, "edited", effect, [owner] if owner else [])
    return tracker


def retire(act: Act, tracker_id: int, comment: str) -> Tracker:
    citizen = act.living_citizen()
    tracker = _kept(act, tracker_id)
    tracker.retired = True
    tracker.save(update_fields=["retired"])
    _log(act, tracker, "retired", f"{citizen} retired {tracker}: {comment}", act.living())
    return tracker


def cell_of(tracker: Tracker, owner: Citizen | None) -> Cell:
    found = tracker.cells.filter(citizen=owner).first()
    return found or Cell(tracker=tracker, citizen=owner, value=tracker.initial)


def options(tracker: Tracker) -> list[str]:
    """What a choice or citizen tracker may hold."""
    if tracker.holds == Tracker.Holds.CITIZEN:
        claimed = tracker.game.citizens.exclude(participation=Participation.UNANIMATED)
        return [citizen.name for citizen in claimed]
    return list(tracker.choices)


def read_value(tracker: Tracker, typed: str) -> str:
    """The one way in which this value is written. An empty number is 0 (rule 102)."""
    typed = typed.strip()
    if tracker.holds == Tracker.Holds.NUMBER:
        number = normalised("NFKC", typed).translate(_MINUS) or "0"
        if not re.fullmatch(r"[+-]?([0-9]{1,15}(\.[0-9]{0,6})?|\.[0-9]{1,6})", number):
            raise Malformed(
                f"{tracker} holds a number, such as 1200, -3 or 2.5: no commas, and at most "
                "15 digits before the point and 6 after it."
            )
        return f"{(Decimal(number) + 0).normalize():f}"
    if tracker.holds == Tracker.Holds.TEXT or not typed:
        return typed
    for option in options(tracker):
        if key_of(option) == key_of(typed):
            return option
    raise Malformed(
        f"{tracker} cannot hold “{typed}”. It holds {tracker.get_holds_display().lower()}."
    )


def _at(value: str) -> str:
    return f"at {value}" if value else "empty"


def _kept(act: Act, tracker_id: int) -> Tracker:
    tracker = entities.get(act.game.trackers, tracker_id)
    if tracker.retired:
        raise Barred(f"{tracker} has been retired, so it no longer changes.", 103)
    return tracker


def _log(act: Act, tracker: Tracker, event: str, effect: str, tell: Sequence[Citizen] = ()) -> None:
    act.log(
        ActionClass.PROCEDURAL,
        f"tracker.{event}",
        tracker,
        effect,
        rule=tracker.rule,
        by=act.citizen,
        tell=tell,
    )
