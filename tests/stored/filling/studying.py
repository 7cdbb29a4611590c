"""What people do alone: practice, the path and the daily puzzle."""

from django.utils import timezone

from games import registry
from games.actions import practice
from games.daily.actions import write
from games.models import Puzzle
from games.path import actions as path
from games.path.trails import trail_of
from games.play.puzzles import Judgement
from games.play.textbooks import or_default
from tests.games.daily import solving
from tests.stored.filling.browsers import days_ago

LEVELS = 2


def fill(cast):
    cast.account.post("choose_textbook", textbook="forallx", next="/")
    for browser, textbook in ((cast.student, ""), (cast.account, "forallx")):
        _practise(browser, textbook)
        for track in registry.tracks.values():
            _climb(browser, trail_of(track, or_default(textbook)))
    _keep_a_streak(cast.account, "validity", (5, 4, 3, 1))
    _keep_a_streak(cast.guest, "plainlang", (1, 0))
    unfinished = solving.begin(cast.account)
    write(unfinished, "forallx", "P :PR")
    solving.at_desk(cast.account, unfinished, "daily_hint", proof="")
    cast.account.keep("daily_game", "validity")
    cast.guest.keep("daily_game", "plainlang")


def _practise(browser, textbook):
    for slug, drill in registry.drills.items():
        page = browser.get("puzzle", slug, 1)
        puzzle, drill = Puzzle.objects.get(kind=slug, number=1), drill.in_textbook(textbook)
        solution = drill.solution(drill.with_answer(page.wsgi_request, puzzle.content))
        practice.note_answer(browser.person, puzzle, solution, textbook)
        if not textbook:
            browser.keep("puzzle", slug, 1)
    browser.get("puzzle", slug, 2)
    practice.note_giving_up(browser.person, Puzzle.objects.get(kind=slug, number=2))


def _climb(browser, trail):
    """With a slip in the second level, and a start on the third."""
    levels = list(trail.levels.values())
    for place, level in enumerate(levels[: LEVELS + 1]):
        for number in range(1, len(level.tasks) + 1 if place < LEVELS else 2):
            step = trail.steps[level.slug, number]
            turn = path.Turn(browser.person, step, timezone.now())
            if (place, number) == (1, 1):
                path.note_answer(turn, Judgement(right=False, answer="", shown=None))
            path.note_answer(turn, step.task.kind.solution(step.task.content))
    browser.keep("path_track", trail.track.slug)


def _keep_a_streak(browser, game, days):
    for ago in days:
        with days_ago(ago):
            entry = solving.begin(browser, game)
            solving.solve(browser, entry)
        entry.refresh_from_db()
        assert entry.solved
