"""What goes into a stored database: the demo, and what the demo lacks. Django must be set up."""

import sys

from django.apps import apps

from games import registry
from games.assignments.models import Problem
from games.demo import term
from games.models import Course, Puzzle
from tests.chores import drain
from tests.stored.filling import coursework, learning_system, republic, studying, tables
from tests.stored.filling.browsers import PASSWORD, Cast

WEEKS = 2

MAY_BE_EMPTY = {
    # What a running server knows of its sockets.
    "games_heartbeat",
    "games_presence",
    # Django's, which nothing here uses.
    "auth_group",
    "auth_group_permissions",
}


def fill():
    """Returns what the users hold, with which they must still get in."""
    term.build(WEEKS)
    cast = Cast.of(Course.objects.get())
    with learning_system.in_this_process() as system:
        for part in (tables, studying, coursework):
            part.fill(cast)
        drain()
        learning_system.fill(cast, system)
        # Last, since no job may run once mail and a channel's post are queued.
        links = republic.fill(cast)
    tables.leave_a_review_waiting(cast)
    if missing := left_out():
        sys.exit(f"Nothing is stored of {', '.join(missing)}. Add it to tests/stored/filling/.")
    browsers = {name: browser.holdings() for name, browser in vars(cast).items()}
    return {"browsers": browsers, "password": PASSWORD, **links}


def left_out():
    """Each table with no row, and each kind of problem or puzzle of which there is none."""
    models = apps.get_models(include_auto_created=True)
    empty = {model._meta.db_table for model in models if not model._base_manager.exists()}
    problems = registry.problem_kinds.keys() - Problem.objects.values_list("kind", flat=True)
    puzzles = registry.drills.keys() - Puzzle.objects.values_list("kind", flat=True)
    return sorted(empty - MAY_BE_EMPTY | problems | puzzles)
