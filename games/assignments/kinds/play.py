"""Games against the computer, under the fair-play options."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from games import registry
from games.actions import opponents
from games.engine.computer import Strength
from games.engine.table import Outcome
from games.engine.wording import counted
from games.models import Person, Room, Seat
from games.play.problem_kinds import (
    Checked,
    Flaw,
    Marking,
    Option,
    PlayedKind,
    Setting,
    Verdict,
    Written,
)
from games.play.problem_text import chosen, number
from games.registry import plugin_of

COUNTS = range(1, 21)
FEWEST_TURNS = 3
"""A game that is lost in fewer cannot be told from one that was thrown."""


class Result(StrEnum):
    FINISH = "finish"
    NOT_LOSE = "not lose"


_RESULTS = {
    **{each.value: each for each in Result},
    **dict.fromkeys(("do not lose", "don't lose", "win or draw"), Result.NOT_LOSE),
}
_OWN_OPTIONS = (
    Option("Against", "A novice, student or expert computer. Left empty, novice.", list(Strength)),
    Option("Count", f"How many games, up to {COUNTS[-1]}. Left empty, it is 1."),
    Option(
        "Result", "To count, a game needs “finish” or “not lose”. Left empty, finish.", list(Result)
    ),
)
_ENDED = {Outcome.WON: "You won.", Outcome.DRAWN: "You drew."}


class Play(PlayedKind):
    slug = "play"
    heading = "Play"
    summary = "Finishes, or does not lose, some games against the computer."

    @property
    def text(self) -> Option:  # type: ignore[override]
        titles = [game.title for game in registry.table_games.values()]
        return Option(
            "Game to play", f"{' or '.join(titles)}, under the fair-play options.", titles
        )

    @property
    def options(self) -> Sequence[Option]:  # type: ignore[override]
        games = registry.table_games.values()
        return [*_OWN_OPTIONS, *(option for game in games for option in game.homework.options)]

    def check(self, written: Written, setting: Setting) -> Checked:
        games = registry.table_games.values()
        game = chosen(written.text, {name: g for g in games for name in (g.title, g.slug)})
        known = [option.name for option in (*_OWN_OPTIONS, *game.homework.options)]
        for name in written.options:
            if name not in known:
                raise Flaw(f"{game.title} has no “{name}”. Leave it out.", name)
        strengths = {each.value: each for each in Strength}
        against = chosen(written.option("Against", Strength.NOVICE), strengths, "Against")
        result = chosen(written.option("Result", Result.FINISH), _RESULTS, "Result")
        count = number(written, "Count", COUNTS, default=1)
        setup = game.homework.read(written, setting.textbook)
        detail = "; ".join(game.homework.describe(setup))
        verb = "Finish" if result is Result.FINISH else "Win or draw"
        return Checked(
            content={
                "game": game.slug,
                "against": against.value,
                "result": result.value,
                "setup": setup,
            },
            statement=f"{verb} {counted(count, 'game')} of {game.title} against the {against} "
            f"computer{f'. {detail}' if detail else ''}",
            parts=count,
        )

    def terms(self, content: Any) -> str:
        barred = registry.table_games[content["game"]].homework.what_never_counts
        if content["result"] == Result.NOT_LOSE:
            return f"A game does not count if you lose, resign or {barred}."
        return (
            "You may lose, but a game does not count if you lose before your third turn, "
            f"resign or {barred}."
        )

    def begin(self, content: Any, player: Person) -> Room:
        strength = Strength(content["against"])
        return opponents.start_set_game(player, content["game"], content["setup"], strength)

    def judge(self, content: Any, room: Room, seat: Seat) -> Marking:
        game = plugin_of(room)
        state = game.fold(room)

        def wrong(mistake: str, reason: str) -> Marking:
            return Marking(Verdict.WRONG, f"{reason}, so it does not count.", mistakes=[mistake])

        if seat.number in game.departed(state):
            if seat.removed:
                return wrong("Was removed", "You were removed from this game")
            return wrong("Resigned", "You resigned this game")
        if game.homework.gave_up(state, seat.number):
            return wrong("Gave up", "You gave this game up")
        if not seat.outcome:
            return Marking(Verdict.UNDECIDED, "This game was stopped with no result.")
        if room.hollow and seat.outcome == Outcome.DRAWN:
            return wrong("Drew a hollow game", "This game was a hollow draw")
        lost = seat.outcome not in _ENDED
        if lost and content["result"] == Result.NOT_LOSE:
            return wrong("Lost", "You lost this game")
        if lost and game.homework.turns(state, seat.number) < FEWEST_TURNS:
            return wrong("Lost at once", "You lost this game before your third turn")
        ended = _ENDED.get(Outcome(seat.outcome), "You lost, but you played the game out.")
        return Marking(Verdict.RIGHT, ended)
