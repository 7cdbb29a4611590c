import pytest
from django.utils.html import escape

from games import access
from games.actions import hours, seating
from games.engine.refusals import Illegal
from games.models import Hour
from plainlang import shelf
from plainlang.access import seen_keys
from plainlang.actions import dealing
from plainlang.engine.matchfile import write_match
from plainlang.models import AuthoredMatch
from tests.courses import instructor, new_hour, signed_in
from tests.hours import begin, live_tables, players_at, resign_all_but_first, sit_down
from tests.tables import fresh

FIRST, SECOND = [each.key for each in shelf.shipped("") if shelf.find(each.key).provision][:2]


@pytest.fixture
def hour(course):
    return new_hour(course, "plainlang", options={"matches": [FIRST, SECOND]})


def dealt(hour):
    return [table.room.plainlang_setup.dealt for table in hour.tables.all()]


@pytest.mark.second_pass
def test_nobody_is_dealt_a_match_twice_and_the_instructor_hears_when_none_is_left(hour, students):
    begin(hour, students[:2])
    resign_all_but_first(live_tables(hour)[0])
    assert "No unseen match is left for Ana Abe and Ben Bell" in seating.forecast(hour)
    resign_all_but_first(live_tables(hour)[0])
    assert dealt(hour) == [FIRST, SECOND]
    assert "No match is left" in Hour.objects.get().hitch
    plan = {"title": "", "seating": "rounds", "game": "plainlang", "options": {}}
    hours.change_plan(hour, plan)
    seating.advance(hour)
    assert len(set(dealt(hour))) == 3
    assert not Hour.objects.get().hitch


def test_an_hour_does_not_begin_if_a_table_would_have_no_match(hour, students):
    for key in (FIRST, SECOND):
        dealing.start_solitaire(students[0].person, key)
    assert "left for Ana Abe." in seating.forecast(hour)
    with pytest.raises(Illegal, match="Ana Abe"):
        begin(hour, students)
    assert not hour.tables.exists()


def test_a_co_instructors_private_match_can_be_planned_and_a_strangers_cannot(
    teacher, other_teacher, course, students
):
    colleague = instructor("Joy").person
    course.instructors.add(colleague)
    fields = {"text": write_match(shelf.find(FIRST)), "size": 3}
    fields["difficulty"] = shelf.find(FIRST).difficulty
    ours = AuthoredMatch.objects.create(author=colleague, title="Ours", **fields)
    theirs = AuthoredMatch.objects.create(author=other_teacher.person, title="Theirs", **fields)
    plan = {"date": "2031-02-03", "minutes": 50, "minimum_games": 0, "seating": "rounds"}
    for match in (theirs, ours):
        teacher.post(
            "new_hour", course.pk, **plan, game="plainlang", **{"plainlang-match_2": match.key}
        )
    hour = course.hours.get()
    begin(hour, students[:2])
    assert dealt(hour) == [ours.key]


def test_a_table_that_finishes_early_sees_only_its_scores(hour, students, teacher):
    begin(hour, students)
    early, slow = live_tables(hour)
    resign_all_but_first(early)
    phone, code = signed_in(players_at(early)[0]), early.room.code
    citation = escape(shelf.find(FIRST).citation)

    def statuses():
        pages = [("replay", code), ("record", code), ("plainlang:export_match", FIRST)]
        pages += [("plainlang:answer_sheet", FIRST), ("plainlang:table_answer_sheet", code)]
        return {phone.get(*page).status_code for page in pages}

    page = phone.sees(early.room)
    assert "Other tables are still on this match" in page
    assert "point" in page
    assert citation not in page
    assert "The norm:" not in page
    assert "quoted-provision" not in page
    assert "revealed" not in phone.get("plainlang:match", FIRST).context
    assert statuses() == {403}
    assert not any(access.may_project(fresh(table.room)) for table in (early, slow))
    assert citation in teacher.sees(early.room)

    resign_all_but_first(slow)
    assert citation in phone.sees(early.room)
    assert "quoted-provision" in phone.sees(early.room)
    assert statuses() == {200}
    assert access.may_project(fresh(early.room))


def test_a_graded_match_is_withheld_from_play_outside_the_class(hour, students, teacher, outsider):
    begun = dealing.start_solitaire(outsider.person, FIRST)
    begin(hour, students[:2])
    with pytest.raises(Illegal, match="for grades"):
        dealing.start_solitaire(students[2].person, FIRST)
    assert outsider.act(begun, "resign").status_code == 403
    assert outsider.get("room", begun.code).status_code == 403
    assert dealing.start_solitaire(students[2].person, "").plainlang_setup.dealt != FIRST
    assert dealing.start_solitaire(teacher.person, FIRST)
    resign_all_but_first(live_tables(hour)[0])
    assert outsider.get("room", begun.code).status_code == 200


def test_practice_hides_nothing(hour, students):
    Hour.objects.update(graded=False)
    begin(hour, students)
    early, _ = live_tables(hour)
    resign_all_but_first(early)
    assert "The norm:" in signed_in(players_at(early)[0]).sees(early.room)


def test_a_table_that_never_gathers_shows_nobody_its_match_and_uses_none_up(hour, students):
    begin(hour, students[:2])
    [table], ana = live_tables(hour), signed_in(students[0])
    match = shelf.find(FIRST)
    secrets = [escape(text) for text in (match.title, *match.sentences.values())]
    sit_down(students[0])
    assert not any(secret in ana.sees(table.room) for secret in secrets)
    seating.close_table(table)
    assert not any(secret in ana.sees(table.room) for secret in secrets)
    for route in ("replay", "record"):
        assert ana.get(route, table.room.code).status_code == 403
    seating.advance(hour)
    assert dealt(hour) == [FIRST, FIRST]
    sit_down(*students[:2])
    assert all(secret in ana.sees(live_tables(hour)[0].room) for secret in secrets)
    seating.end_hour(hour, stop_tables=True)
    assert FIRST in seen_keys(students[0].person)


@pytest.mark.parametrize("picked", [[], ["builder"]])
def test_an_hour_deals_a_daily_match_only_if_it_was_picked(course, students, picked):
    # The shortest matches are the daily puzzle's, so one would otherwise come first.
    hour = new_hour(course, "plainlang", options={"matches": picked, "difficulty": "beginner"})
    begin(hour, students[:2])
    assert len(dealt(hour)) == 1
    assert [key for key in dealt(hour) if key in shelf.daily_pool()] == picked
