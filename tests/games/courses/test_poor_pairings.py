from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.parting import keep_apart
from games.engine.seating import Player, seat_round
from games.models import Hour, Intervention
from tests.games.courses.board import intervene, players, playing, running_hour


@pytest.mark.parametrize("way", Hour.Seating.values)
def test_a_poor_pairing_waits_for_other_players(teacher, course, students, way):
    hour = running_hour(teacher, course, students, seating=way)
    poor, other = playing(hour)
    intervene(teacher, poor, "reseat", ready_reason="A poor pairing")
    assert playing(hour) == [other]
    intervene(teacher, other, "overrule", seat_1="won", seat_2="middle", seat_3="lost")
    tables = [set(players(table)) for table in playing(hour)]
    assert set().union(*tables) == set(students)
    assert set(players(poor)) not in tables


def test_it_is_refused_when_there_is_nobody_else(teacher, course, students):
    hour = running_hour(teacher, course, students[:3])
    response = intervene(teacher, playing(hour)[0], "reseat", apart="on")
    assert "Nobody else is here" in response.text
    assert not Intervention.objects.exists()


@given(
    st.lists(st.sampled_from([None, 1, 2, 3]), min_size=2, max_size=14),
    st.sampled_from([2, 3]),
    st.booleans(),
    st.integers(0, 2**32),
)
def test_parted_players_meet_only_for_want_of_tables(teams, size, may_wait, seed):
    everyone = {n: Player(n, team) for n, team in enumerate(teams)}
    parted = frozenset(list(everyone)[:size])
    for n in parted:
        everyone[n] = replace(everyone[n], parted_from=parted - {n})
    before = seat_round(everyone.values(), Random(seed))
    after = keep_apart(before, everyone, may_wait=may_wait)
    seated = [n for group in after for n in group.players]
    assert len(seated) == len(set(seated))
    if not may_wait:
        assert sorted(seated) == sorted(n for group in before for n in group.players)
    if may_wait or len(before) >= len(parted):
        assert all(len(parted.intersection(group.players)) <= 1 for group in after)
    for group in after:
        assert len(group.players) in (2, 3)
        assert group.team or not any(everyone[n].team for n in group.players)
