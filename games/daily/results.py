"""How someone has done, for pages, for pasting and for their export."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils.dateformat import format as format_date

from games import registry
from games.access import Visitor
from games.daily import days
from games.daily.models import Entry
from games.engine.wording import counted
from games.models import Person
from games.play.daily_puzzles import DailyPuzzle, Stroke

MOST_SHOWN = 40
_IN_A_ROW = 10
_EMOJI = str.maketrans({"s": "🟦", "m": "🟥", "h": "🟨", "f": "🟩"})


@dataclass(frozen=True)
class Result:
    entry: Entry

    @property
    def score(self) -> int:
        return len(self.entry.strokes)

    @property
    def against_par(self) -> str:
        over = self.score - self.entry.par
        if not self.entry.solved:
            return "not solved"
        return f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "on par"

    @property
    def shown(self) -> str:
        """A long row loses its middle."""
        strokes = self.entry.strokes
        return strokes if self.score <= MOST_SHOWN else strokes[: MOST_SHOWN - 1] + strokes[-1]

    @property
    def in_words(self) -> str:
        """The last line of a proof is a line, and the right guess is a guess."""
        plugin, count = self.entry.plugin, self.entry.strokes.count
        finish = count(Stroke.FINISH)
        steps = count(Stroke.STEP) + (0 if self.entry.room_id else finish)
        parts = [
            steps and counted(steps, plugin.step),
            count(Stroke.MISS) and f"{count(Stroke.MISS)} {plugin.miss[count(Stroke.MISS) > 1]}",
            count(Stroke.HINT) and counted(count(Stroke.HINT), "hint"),
            self.entry.room_id and finish and "the right guess",
        ]
        return ", ".join(str(part) for part in parts if part)

    def to_paste(self, streak: int, link: str) -> str:
        """It has only counts, and nothing of the puzzle or the answer."""
        entry = self.entry
        day = format_date(entry.day, "j M Y")
        score = f"Score {self.score}" if entry.solved else "Not solved"
        notes = [score, f"par {entry.par}", entry.known and "seen before"]
        notes.append(streak > 1 and f"{streak}-day streak")
        rows = (self.shown[at : at + _IN_A_ROW] for at in range(0, len(self.shown), _IN_A_ROW))
        lines = [
            f"Moothall daily · {registry.table_games[entry.game].title} · {day}",
            " · ".join(str(note) for note in notes if note),
            *(row.translate(_EMOJI) for row in rows),
            link,
        ]
        return "\n".join(lines)


@dataclass(frozen=True)
class Offer:
    """One game's puzzle for today, and someone's go at it."""

    plugin: DailyPuzzle
    entry: Entry | None

    @property
    def game_title(self) -> str:
        return registry.table_games[self.plugin.game].title

    @property
    def result(self) -> Result | None:
        return Result(self.entry) if self.entry and self.entry.finished_at else None


class Record:
    """Everything that the pages say of one visitor, in two queries."""

    def __init__(self, visitor: Visitor) -> None:
        self.today = days.today()
        self.next_at = days.end_of(self.today)
        theirs = Entry.objects.filter(person=visitor.pk) if visitor.pk else Entry.objects.none()
        self.solved = set(theirs.filter(solved=True).values_list("day", flat=True))
        lately = theirs.filter(day__gte=self.today - days.DAY).select_related("puzzle")
        self._lately = list(lately.defer("drafts").order_by("pk"))

    @cached_property
    def offers(self) -> list[Offer]:
        todays = {each.game: each for each in self._lately if each.day == self.today}
        return [Offer(each, todays.get(game)) for game, each in registry.daily_puzzles.items()]

    @property
    def left_over(self) -> list[Entry]:
        """Yesterday's, which can still be finished."""
        return [each for each in self._lately if each.day < self.today and not each.finished_at]

    @property
    def streak(self) -> int:
        return days.streak(self.solved, [each.day for each in self.left_over], self.today)

    @property
    def best_streak(self) -> int:
        return max(self.streak, days.best_streak(self.solved))

    @property
    def solved_today(self) -> bool:
        return self.today in self.solved

    @property
    def has_played(self) -> bool:
        return bool(self.solved or self._lately)

    @property
    def week(self) -> list[tuple[date, bool]]:
        week = (self.today - ago * days.DAY for ago in reversed(range(7)))
        return [(day, day in self.solved) for day in week]


def data_of(person: Person) -> list[dict[str, object]]:
    return [
        {
            "game": each.game,
            "day": each.day,
            "started_at": each.started_at,
            "finished_at": each.finished_at,
            "solved": each.solved,
            "par": each.par,
            "strokes": [Stroke(stroke).name.lower() for stroke in each.strokes],
            "drafts": each.drafts,
            "room": each.room and each.room.code,
        }
        for each in person.daily_entries.select_related("puzzle", "room").order_by("day", "game")
    ]
