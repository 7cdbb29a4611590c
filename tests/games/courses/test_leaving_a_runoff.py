import pytest

from games.actions import seating
from games.courses.standings import standings
from games.engine.rulings import Rulings
from tests.courses import signed_in
from tests.games.courses.board import intervene, players, playing, running_hour


def resigned(teacher, course, students, **fields):
    hour = running_hour(teacher, course, students, **fields)
    table = playing(hour)[0]
    leaver = players(table)[0]
    signed_in(leaver).act(table.room, "resign")
    seating.advance(hour)
    return table, leaver, set(players(playing(hour)[-1]))


@pytest.mark.second_pass
def test_whoever_resigns_goes_to_team_1_and_the_others_play_on(teacher, course, students):
    table, leaver, next_table = resigned(teacher, course, students)
    assert next_table == set(players(table)) - {leaver}
    assert standings(course)[leaver.pk].grade.teams == (1,)
    assert {standings(course)[each.pk].team for each in next_table} == {None}
    intervene(teacher, table, "overrule", seat_1="drawn", seat_2="drawn", seat_3="drawn")
    assert standings(course)[leaver.pk].team is None


def test_an_hour_under_the_first_rulings_plays_it_again(teacher, course, students):
    table, leaver, next_table = resigned(teacher, course, students, rulings=Rulings.FIRST)
    assert table.room.rulings == Rulings.FIRST
    assert next_table == set(players(table))
    assert standings(course)[leaver.pk].team is None
