"""PLAIN LANGUAGE's daily puzzle: solitaire on an everyday rule."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from games.engine.refusals import OverBudget
from games.models import Hour, Person, Room
from games.play.daily_puzzles import PlayedDaily, Stroke
from games.play.problem_kinds import Compute
from games.registry import plugin_of
from plainlang import access, shelf
from plainlang.actions import dealing
from plainlang.engine.actions import Guess
from plainlang.engine.matchfile import write_match
from plainlang.engine.state import Ending, State
from plainlang.models import Setup
from plainlang.search import par


def _pool() -> dict[str, str]:
    return {access.subject_of(key): key for key in shelf.daily_pool()}


def set_for_hours(among: Collection[str]) -> Iterator[tuple[str, bool]]:
    """As `registry.set_subjects`. A table outlasts an edit that takes its match off the list."""
    if not (keys := {key for subject, key in _pool().items() if subject in among}):
        return
    hours = Hour.objects.filter(game="plainlang", course__archived=False)
    for options, stage in hours.exclude(stage=Hour.Stage.ENDED).values_list("options", "stage"):
        for key in keys.intersection(options.get("matches", ())):
            yield access.subject_of(key), stage in Hour.LIVE
    dealt = Setup.objects.filter(room__table__hour__stage__in=Hour.LIVE, dealt__in=keys)
    for key in dealt.values_list("dealt", flat=True).distinct():
        yield access.subject_of(key), True


class DailyMatch(PlayedDaily):
    game = "plainlang"
    title = "The hidden rule"
    summary = "Find how an everyday rule hangs together, in as few questions as you can."
    scoring = "Each question counts 1, and so does each guess."
    step, miss = "question", ("wrong guess", "wrong guesses")

    def pool(self) -> Collection[str]:
        return _pool().keys()

    def make(self, subject: str, compute: Compute) -> Any:
        key = _pool()[subject]
        match = shelf.library()[key]
        if not (counts := compute(par.computers_counts, match)):
            raise OverBudget("The computer could not work out today's par. Try again.")
        return {"key": key, "match": write_match(match), "par": par.par_for(counts[0])}

    def par(self, content: Any, textbook: str) -> int:
        return int(content["par"])

    def begin(self, content: Any, player: Person) -> Room:
        return dealing.start_set_match(player, content["key"], content["match"])

    def strokes(self, room: Room) -> Sequence[Stroke]:
        state: State = plugin_of(room).fold(room)
        asked = (each.asked for each in state.exchanges)
        made = [Stroke.MISS if isinstance(each, Guess) else Stroke.STEP for each in asked]
        return [*made[:-1], Stroke.FINISH] if state.ending is Ending.FOUND else made

    def was_known(self, room: Room) -> bool:
        return room.plainlang_setup.allow_seen
