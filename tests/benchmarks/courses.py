"""A term's pages for 30 and 300 students with 40 games each, beside fetching the same rows raw."""

import datetime
import gc
import os
from contextlib import contextmanager, suppress
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import CaptureQueriesContext, override_settings  # noqa: E402

from games import registry  # noqa: E402
from games.background import jobs  # noqa: E402
from games.lti.actions import grades_release, grades_sending  # noqa: E402
from games.lti.models import Platform, Release  # noqa: E402
from games.lti.tool import GRADE_SCOPES  # noqa: E402
from games.models import PartWeight, Placing  # noqa: E402
from rigornomic.actions import founding  # noqa: E402
from rigornomic.models.citizens import Player  # noqa: E402
from rigornomic.models.log import Entry  # noqa: E402
from tests.benchmarks.timing import median_ms  # noqa: E402
from tests.courses import instructor, new_course  # noqa: E402
from tests.terms import play_term, seat_live_hour  # noqa: E402

AIM_MS = 500
RUNS = 5


def measure(work):
    """The median processor time in milliseconds, and the number of queries."""
    with CaptureQueriesContext(connection) as queries:
        work()
        count = len(queries)
    gc.freeze()  # As the server does, or a collection would look through all that is imported.
    return median_ms(work, RUNS), count


def raw_rows(course):
    placings = Placing.objects.filter(student__course=course).select_related("table__room")
    with connection.cursor() as cursor:
        cursor.execute(*placings.order_by().query.sql_with_params())
        return cursor.fetchall()


def vote_for_a_term(course, founder, students):
    """Only the log of it: everyone votes three times a week, for twelve weeks."""
    game = founding.found(founder, name="Hats", course=course)
    like, start = game.entries.values().first(), game.founded_at - datetime.timedelta(weeks=13)
    course.rigornomic_games.update(founded_at=start)
    players = Player.objects.bulk_create(
        Player(game=game, person=student.person, accepted_at=start) for student in students
    )
    votes = (
        {"player_id": player.pk, "at": start + datetime.timedelta(weeks=n / 3)}
        for n in range(36)
        for player in players
    )
    Entry.objects.bulk_create(
        Entry(**like | vote | {"id": None, "number": number, "event": "proposal.voted"})
        for number, vote in enumerate(votes, 1000)
    )


def release_grades(course, teacher, students):
    """As if the platform had acknowledged each, so that nothing is asked of it."""
    platform = Platform.objects.create(issuer=str(course.pk))
    context = platform.deployments.create().contexts.create(
        course=course, line_items_url="unused", scopes=GRADE_SCOPES
    )
    grades_release.choose(course, teacher, Release.Mode.LIVE, {"ladder": "Ladder"}, str(course.pk))
    now = datetime.datetime.now(datetime.UTC)
    item = context.line_items.create(
        slug="ladder", url="unused", label="Ladder", out_of=course.weight, checked_at=now
    )
    for student in students:
        member = context.members.create(subject=student.pk, role="learner", student=student)
        grade = student.lti_grades.values("points", "out_of").get()
        item.scores.create(member=member, timestamp=now, acknowledged_at=now, **grade)


def report(size):
    teacher = instructor(f"Teacher{size}")
    course = new_course(teacher)
    students = play_term(course, size, hours=10, rounds=4, random=Random(size))
    vote_for_a_term(course, teacher.person, students)
    hour = seat_live_hour(course, datetime.date(2027, 6, 1))

    def page(route, *arguments):
        response = teacher.get(route, course.pk, *arguments)
        assert response.status_code == 200, response.status_code

    def weighted_gradebook():
        course.part_weights.bulk_create(
            PartWeight(course=course, part=slug, points=20) for slug in registry.grade_parts
        )
        page("gradebook")
        course.part_weights.all().delete()

    print(f"{size} students, 40 games each")
    for name, aimed, work in (
        ("live board", True, lambda: page("hour", hour.pk)),
        ("gradebook", True, lambda: page("gradebook")),
        ("gradebook, with every part weighted, 100 to a page", True, weighted_gradebook),
        ("ladder", False, lambda: page("ladder")),
        ("mistakes", False, lambda: page("mistakes")),
        ("baseline, each seat with its table and room, raw", False, lambda: raw_rows(course)),
    ):
        ms, queries = measure(work)
        aim = f" (aim: under {AIM_MS} ms, {'met' if ms < AIM_MS else 'MISSED'})" if aimed else ""
        print(f"  {name}: {ms:.0f} ms, queries: {queries}{aim}")

    def look_for_changes():
        Release.objects.update(reckoned_at=None)
        with suppress(jobs.Later):
            grades_sending.send(course.pk)

    release_grades(course, teacher.person, students)
    for name, work in (
        ("gradebook, once grades are sent to a learning system", lambda: page("gradebook")),
        ("what was sent", lambda: page("lti:grades")),
        ("a look for changed grades", look_for_changes),
    ):
        ms, queries = measure(work)
        print(f"  {name}: {ms:.0f} ms, queries: {queries}")


@contextmanager
def own_database():
    """Even where DATABASE_URL names a real one."""
    database = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            yield
    finally:
        connection.creation.destroy_test_db(database, verbosity=0)


if __name__ == "__main__":
    with own_database():
        for size in (30, 300):
            report(size)
