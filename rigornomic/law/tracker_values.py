"""What a tracker may hold, and what a typed edit means."""

import re
from dataclasses import dataclass
from decimal import Decimal

from games.engine.refusals import Malformed
from rigornomic.models.citizens import Participation
from rigornomic.models.trackers import Tracker
from rigornomic.text.name_keys import key_of
from rigornomic.text.numbers import plainly_signed, written

NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]{0,6})?|\.[0-9]{1,6})")


@dataclass(frozen=True)
class Edit:
    value: str
    adds: bool = False


def options(tracker: Tracker) -> list[str]:
    """What a choice or citizen tracker may hold."""
    if tracker.holds == Tracker.Holds.CITIZEN:
        claimed = tracker.game.citizens.exclude(participation=Participation.UNANIMATED)
        return [citizen.name for citizen in claimed]
    return list(tracker.choices)


def read_value(tracker: Tracker, typed: str) -> str:
    """The one way in which this value is written. An empty number is 0 (rule 102)."""
    typed = typed.strip()
    if tracker.is_number:
        number = _plain(typed) or "0"
        if not NUMBER.fullmatch(number):
            raise Malformed(
                f"{tracker} holds a number, such as 1200, -3 or 2.5: no commas, and at most "
                "15 digits before the point and 6 after it."
            )
        return written(Decimal(number))
    if tracker.holds == Tracker.Holds.TEXT or not typed:
        return typed
    for option in options(tracker):
        if key_of(option) == key_of(typed):
            return option
    raise Malformed(
        f"{tracker} cannot hold “{typed}”. It holds {tracker.get_holds_display().lower()}."
    )


def read_edit(tracker: Tracker, typed: str) -> Edit:
    """For a number, a sign always means a change: "+5" adds and "-5" takes away. "5" and "=-5"
    set it."""
    if not tracker.is_number:
        return Edit(read_value(tracker, typed))
    plain = _plain(typed)
    if not plain.removeprefix("="):
        raise Malformed("Type +5 to add, -5 to take away, or 5 to set the value.")
    return Edit(read_value(tracker, plain.removeprefix("=")), adds=plain[0] in "+-")


def _plain(typed: str) -> str:
    """Phones put a space after a sign."""
    return re.sub(r"(?<=[=+-])\s+", "", plainly_signed(typed))
