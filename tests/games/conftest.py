import pytest

from tests.courses import enrol, instructor, new_course


@pytest.fixture
def other_teacher(db):
    """Another course's instructor."""
    visitor = instructor("Max")
    new_course(visitor, "Torts")
    return visitor


@pytest.fixture
def students(course):
    return enrol(course, "Ana Abe", "Ben Bell", "Chi Cole", "Dee Dunn", "Eve Eng", "Fay Fox")
