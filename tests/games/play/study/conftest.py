import pytest

from games.models import Placing
from tests.courses import enrol, new_hour, record_game


@pytest.fixture
def students(course):
    return enrol(course, "Ana Abe", "Ben Bell", "Chi Cole")


@pytest.fixture
def seat_for_grades(course):
    def seat(student, graded=True):
        table = record_game(new_hour(course, graded=graded), {student: ""})
        Placing.objects.filter(table=table).update(live=True)

    return seat
