"""One student's games as the steps of `games/courses/reports/chart.html`."""

from collections.abc import Mapping
from dataclasses import dataclass

from games import registry
from games.courses.standings import Game, LadderStanding
from games.engine.table import Outcome
from games.engine.teams import MIDDLE
from games.models import Hour

RESULTS: dict[Outcome | None, tuple[str, str]] = {
    Outcome.WON: ("W", "Won"),
    Outcome.LOST: ("L", "Lost"),
    Outcome.MIDDLE: ("M", "Middle"),
    Outcome.DRAWN: ("D", "Drew"),
    None: ("–", "No result"),
}


@dataclass(frozen=True)
class ChartPoint:
    game: Game
    hour: Hour
    new_hour: bool

    @property
    def title(self) -> str:
        return registry.table_games[self.game.game].title

    @property
    def mark(self) -> str:
        return RESULTS[self.game.outcome][0] + ("*" if self.game.computer else "")

    @property
    def lanes(self) -> str:
        """A player in the run-off has no team yet, and is drawn in the middle."""
        return f"from{self.game.team_before or MIDDLE} to{self.game.team_after or MIDDLE}"

    @property
    def story(self) -> str:
        game = self.game
        result = RESULTS[game.outcome][1]
        if game.computer:
            result += f" against the {game.computer} computer"
        if game.overruled:
            result += " (overruled)"
        if game.uncounted:
            return f"{result}. Not counted: {game.uncounted.lower()}"
        if game.team_before is None:
            return f"{result} in the run-off, to team {game.team_after}"
        if game.team_before == game.team_after:
            return f"{result}, stayed in team {game.team_after}"
        return f"{result}, from team {game.team_before} to team {game.team_after}"


def steps(standing: LadderStanding, hours: Mapping[int, Hour]) -> list[ChartPoint]:
    games = standing.games
    return [
        ChartPoint(game, hours[game.hour_id], at > 0 and games[at - 1].hour_id != game.hour_id)
        for at, game in enumerate(games)
    ]
