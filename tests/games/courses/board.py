"""An hour under way, driven from the board."""

from games.actions import hours, play
from games.models import Hour
from tests.courses import new_hour
from tests.hours import sit_down, table_of
from tests.validity.table import SQUARES

OPTIONS = {"game": 2, "deal": "picked", "squares": SQUARES, "move_seconds": 60}


def running_hour(teacher, course, students, **fields):
    hour = new_hour(course, **{"options": OPTIONS, **fields})
    for student in students:
        hours.arrive(hour, student)
    response = teacher.post("seat_present", course.pk, hour.pk)
    assert response.status_code == 204, response.text
    play.catch_up_all()
    sit_down(*filter(table_of, students))
    return Hour.objects.get(pk=hour.pk)


def intervene(teacher, target, kind, **data):
    """`target` is an hour or a table."""
    data = {"ready_reason": "A question", **data}
    if isinstance(target, Hour):
        return teacher.post("intervene", target.course_id, target.pk, kind, **data)
    place = (target.hour.course_id, target.hour_id, target.pk)
    return teacher.post("intervene_at_table", *place, kind, **data)


def playing(hour):
    return list(hour.tables.filter(closed_at=None))


def players(table):
    return [placing.student for placing in table.placings.all()]
