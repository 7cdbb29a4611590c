"""The awards, wins and resets of the rules in force, in order of precedence (E2)."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, cast

from rigornomic.law import clerk
from rigornomic.law.clerk import Automation
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.rules import Rule
from rigornomic.models.trackers import Tracker
from rigornomic.ruleset.effects import Award, Effect, Occasion, Reset, Win
from rigornomic.text.name_keys import key_of


@dataclass(frozen=True)
class Running:
    rule: Rule
    effect: Effect
    notes: dict[str, Any]
    """What the clerk keeps with it in `Rule.running`."""
    tracker: Tracker | None
    idle: str
    """Why it does nothing at present, if so."""

    @property
    def period_ends(self) -> datetime | None:
        effect, game = self.effect, self.rule.game
        if not isinstance(effect, Award) or effect.occasion != Occasion.PERIOD:
            return None
        if not clerk.of(game).runs(Automation.CHRONOLOGY):
            return None
        since = datetime.fromisoformat(self.notes["since"])
        return game.calendar.after_complete_days(since, effect.days)

    def at_the_mark(self) -> dict[Citizen, Decimal]:
        """Of a win: those who have the value that it asks for, or more."""
        win = self.effect
        assert isinstance(win, Win)
        assert self.tracker
        cells = self.tracker.cells.select_related("citizen").order_by("citizen")
        values = ((cell.citizen, Decimal(cell.value)) for cell in cells)
        return {citizen: value for citizen, value in values if citizen and value >= win.value}

    def note(self, **notes: object) -> None:
        rule = self.rule
        rule.refresh_from_db(fields=["running"])
        subjects = [effect.subject for effect in rule.effects]
        rule.running[subjects.index(self.effect.subject)].update(notes)
        rule.save(update_fields=["running"])
        self.notes.update(notes)


def of(game: Game) -> list[Running]:
    """Read once for each length of the log, as the clerk is."""
    if not clerk.of(game).has_effects:
        return []
    read_at, found = vars(game).get("_running", (None, None))
    if read_at != game.last_entry:
        found = among(game.rules.exclude(running=[]), kept_trackers(game))
        vars(game)["_running"] = game.last_entry, found
    return cast(list[Running], found)


def live(game: Game, kind: type[Effect]) -> list[Running]:
    """Those of one kind that are not idle."""
    return [each for each in of(game) if isinstance(each.effect, kind) and not each.idle]


def kept_trackers(game: Game) -> dict[str, Tracker]:
    return {key_of(tracker.name): tracker for tracker in game.trackers.filter(retired=False)}


def among(rules: Iterable[Rule], trackers: dict[str, Tracker]) -> list[Running]:
    found: list[Running] = []
    prevailing: dict[str, Rule] = {}
    for rule in sorted(rules, key=lambda rule: rule.precedence):
        for effect, notes in zip(rule.effects, rule.running, strict=True):
            tracker = trackers.get(key_of(effect.tracker))
            idle = _unfit(effect, tracker)
            if not idle and (other := prevailing.get(effect.subject)):
                idle = f"Rule {other.number} takes precedence."
            if not idle and (not isinstance(effect, Award) or effect.alone):
                prevailing[effect.subject] = rule
            found.append(Running(rule, effect, notes, tracker, idle))
    return found


def _unfit(effect: Effect, tracker: Tracker | None) -> str:
    if tracker is None:
        return f"There is no tracker called {effect.tracker}."
    if isinstance(effect, Reset):
        return ""
    if not tracker.has_standings:
        return f"The tracker {tracker} does not hold a number for each citizen."
    if isinstance(effect, Win) and Decimal(tracker.initial) >= effect.value:
        return f"{tracker} starts at {tracker.initial}, so nobody can be first to {effect.value}."
    return ""
