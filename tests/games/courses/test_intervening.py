import pytest
from django.template.loader import render_to_string

from games.actions.grades import AlreadyDone, intervening
from games.engine.refusals import Illegal, Malformed
from games.models import Course, Intervention, Table
from tests.courses import new_hour, record_game


def voiding(course, teacher, reason="Fire drill"):
    return intervening(course, teacher.person, "void", "Voided", reason, "a" * 32, regrades=True)


@pytest.fixture
def tables(course, students):
    ana, ben, chi = students[:3]
    hour = new_hour(course)
    return [
        record_game(hour, {ana: "won", ben: "middle", chi: "lost"}),
        record_game(hour, {ana: "middle", ben: "won", chi: "lost"}, team=2),
    ]


def test_only_the_grades_that_changed_are_shown(course, teacher, tables):
    with voiding(course, teacher) as intervention:
        Table.objects.filter(pk=tables[1].pk).update(voided=True)
    page = render_to_string("games/courses/changes.html", {"intervention": intervention})
    words = " ".join(page.split())
    for part in ("1 grade changed", "Ben Bell", "2.500 to 2.000", "A to B"):
        assert part in words


def test_new_cut_offs_are_seen(course, teacher, tables):
    with voiding(course, teacher) as intervention:
        Course.objects.update(a_from="2.6")
    assert list(intervention.changes.values_list("letter_before", "letter_after")) == [("A", "B")]


def test_a_token_works_once_and_a_refusal_does_not_use_it(course, teacher):
    with pytest.raises(Illegal), voiding(course, teacher):
        raise Illegal("No.")
    with voiding(course, teacher):
        pass
    with pytest.raises(AlreadyDone), voiding(course, teacher):
        pytest.fail("The work was done twice.")
    assert Intervention.objects.count() == 1


@pytest.mark.parametrize("reason", ["", " \N{NO-BREAK SPACE}\n", "a\0b", "x" * 1001])
@pytest.mark.second_pass
def test_a_bad_reason_is_refused(course, teacher, reason):
    with pytest.raises(Malformed, match="reason"), voiding(course, teacher, reason):
        pytest.fail("The work was done.")
