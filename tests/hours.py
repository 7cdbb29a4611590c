"""Running a class hour in tests, through real tables."""

from games.actions import hours, presence, seating
from games.models import Table
from tests.courses import signed_in


def begin(hour, students):
    for student in students:
        hours.arrive(hour, student)
    seating.seat_present(hour)
    hour.refresh_from_db()


def sit_down(*students):
    """Each opens their table, and keeps it open."""
    return [presence.arrive(table_of(each).room, each.person_id) for each in students]


def table_of(student):
    return Table.objects.filter(placings__student=student, placings__live=True).first()


def players_at(table):
    return [placing.student for placing in table.placings.all()]


def live_tables(hour):
    return list(hour.tables.filter(closed_at=None))


def resign_all_but_first(table):
    """Ends the game through its own page. Seat 1 wins."""
    for student in reversed(players_at(table)[1:]):
        assert signed_in(student).act(table.room, "resign").status_code == 200
    seating.advance(table.hour)
