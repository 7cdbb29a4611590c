"""The demo's class, with the last few days' proofs behind them. Today's is left for a visitor."""

import operator

from games import registry
from games.daily import actions, choosing, days
from games.play.daily_puzzles import AnsweredDaily, Stroke
from games.play.demo_parts import Stage
from games.play.textbooks import or_default

DAYS = 4


def keep_streaks(stage: Stage) -> None:
    """The first on the list, as whom a visitor signs in, has missed no day."""
    plugin = next(e for e in registry.daily_puzzles.values() if isinstance(e, AnsweredDaily))
    book = or_default(stage.course.textbook)
    students = list(stage.course.students.select_related("person"))
    for ago in range(DAYS, 0, -1):
        stage.clock.go_back(ago)
        puzzle = choosing.puzzle_for(plugin, days.today(), operator.call)
        answer = plugin.model(puzzle.content, book)
        for place, student in enumerate(students[::ago]):
            entry = actions.begin(student.person, puzzle, book)
            if (place + ago) % 3 == 0:
                actions.penalise(entry, Stroke.HINT, answer)
            actions.finish(entry, book, answer, plugin.par(puzzle.content, book))
