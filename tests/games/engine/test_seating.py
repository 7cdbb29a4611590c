"""Simulated classes, in which every seating is checked against the ladder's rules."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine.seating import LONGEST_WAIT, PATIENCE, Player, seat_free, seat_round
from games.engine.table import Outcome
from games.engine.teams import is_decisive, moved

WON, LOST, MIDDLE, DRAWN = Outcome.WON, Outcome.LOST, Outcome.MIDDLE, Outcome.DRAWN
RESULTS = {
    2: [(WON, LOST)] * 4 + [(DRAWN, LOST)],
    3: [(WON, MIDDLE, LOST)] * 4 + [(WON, WON, LOST), (DRAWN, DRAWN, LOST), (MIDDLE, MIDDLE, LOST)],
}
seeds = st.integers(0, 2**32)
draw_rates = st.sampled_from([0.1, 0.5, 0.9])
class_sizes = st.integers(2, 14) | st.integers(2, 14) | st.integers(15, 60)


class Class:
    def __init__(self, size, draw_rate, seed):
        self.rng, self.draw_rate = Random(seed), draw_rate
        self.players = {n: Player(n, None) for n in range(size)}

    def attendance(self, runoff):
        """Those who miss the run-off's seating join late."""
        present = {n for n in self.players if self.rng.random() < 0.85}
        for n, player in self.players.items():
            if player.team is None and not (runoff and n in present):
                self.players[n] = replace(player, team=2)
        return present

    def finish(self, group):
        size = len(group.players)
        outcomes = self.rng.sample(self.rng.choice(RESULTS[size]), size)
        if self.rng.random() < self.draw_rate:
            outcomes = [DRAWN] * size
        undecided = group.team is None and not is_decisive(outcomes)
        for seat, (n, outcome) in enumerate(zip(group.players, outcomes, strict=True), 1):
            player, others = self.players[n], frozenset(group.players) - {n}
            self.players[n] = replace(
                player,
                team=None if undecided else moved(player.team or 2, outcome),
                last_group=others,
                met_twice_running=others & player.last_group,
                draws_in_a_row=player.draws_in_a_row + 1 if outcome is DRAWN else 0,
                met=Counter(player.met) + Counter(others),
                turns_in_seat=Counter(player.turns_in_seat) + Counter([seat]),
            )


def breaches(group):
    return sum(a.draws_in_a_row >= 2 and b.id in a.last_group for a in group for b in group)


def twos_for(count):
    return {0: 0, 1: 2, 2: 1}[count % 3]


def fewest_breaches(players):
    @cache
    def least(rest, twos):
        if not rest:
            return 0 if twos == 0 else 99
        first, *others = rest
        return min(
            (
                breaches((first, *mates))
                + least(tuple(p for p in others if p not in mates), twos - (size == 1))
                for size in ((1, 2) if twos else (2,))
                for mates in combinations(others, size)
            ),
            default=99,
        )

    return least(tuple(players), twos_for(len(players)))


def check_round(present, groups):
    by_id = {player.id: player for player in present}
    seated = sorted(n for group in groups for n in group.players)
    assert all(len(group.players) in (2, 3) for group in groups)
    runoffs = [set(group.players) for group in groups if group.team is None]
    assert all(by_id[n].team is None for group in runoffs for n in group)
    for a, b in combinations([player for player in present if player.team is None], 2):
        if a.last_group | {a.id} == b.last_group | {b.id}:
            assert any({a.id, b.id} <= group for group in runoffs)
    level = {n: by_id[n].team or 2 for n in by_id if not any(n in group for group in runoffs)}
    assert seated == sorted(by_id.keys() - (level if len(level) == 1 else ()))
    counts = Counter(level.values())
    for team in (1, 2, 3):
        tables = [[by_id[n] for n in group.players] for group in groups if group.team == team]
        pool = [player for table in tables for player in table]
        assert sum(len(table) == 2 for table in tables) == twos_for(len(pool))
        for own in {level[player.id] for player in pool} - {team}:
            assert counts[own] == 1
            assert abs(own - team) == 1 or not counts[2]
        found = sum(map(breaches, tables))
        assert not found or found == fewest_breaches(pool)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(class_sizes, draw_rates, seeds)
@example(300, 0.5, 1)
@example(2, 0.9, 1)
def test_rounds_hold_every_rule(size, draw_rate, seed):
    term = Class(size, draw_rate, seed)
    for hour in range(3):
        here = term.attendance(runoff=hour == 0)
        for _ in range(3):
            present = [term.players[n] for n in sorted(here)]
            groups = seat_round(present, term.rng)
            check_round(present, groups)
            for group in groups:
                term.finish(group)
            here ^= {term.rng.randrange(size)}


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(2, 14), seeds)
def test_the_fewest_breaches_however_tangled_the_last_groups(size, seed):
    rng = Random(seed)
    popular = range(rng.randint(2, size))
    present = [Player(n, 1, frozenset(rng.sample(popular, 2)) - {n}, 2) for n in range(size)]
    check_round(present, seat_round(present, rng))


def play_freely(term, here):
    """Fifty minutes in steps of ten seconds. Yields each seating with who waited and who played."""
    since, tables = dict.fromkeys(sorted(here), 0), {}
    for now in range(0, 3000, 10):
        for group in [group for group, ends in tables.items() if ends <= now]:
            del tables[group]
            term.finish(group)
            since |= dict.fromkeys(group.players, now)
        busy = {n: term.players[n] for group in tables for n in group.players}
        wanderer = term.rng.randrange(len(term.players))
        if term.rng.random() < 0.02 and wanderer not in busy and since.pop(wanderer, None) is None:
            since[wanderer] = now
        waiting = {n: replace(term.players[n], waited=now - then) for n, then in since.items()}
        groups = seat_free(waiting.values(), busy.values(), term.rng)
        for group in groups:
            tables[group] = now + term.rng.randint(180, 600)
            for n in group.players:
                del since[n]
        yield waiting, busy, groups


@settings(max_examples=40, deadline=None, derandomize=True)
@given(class_sizes, draw_rates, seeds)
@example(300, 0.5, 1)
@example(4, 0.9, 1)
def test_free_seating_holds_every_rule(size, draw_rate, seed):
    term = Class(size, draw_rate, seed)
    for waiting, busy, groups in play_freely(term, term.attendance(runoff=True)):
        if not busy:
            check_round(list(waiting.values()), groups)
            continue
        seated = {n for group in groups for n in group.players}
        in_runoff = sum(len(group.players) for group in groups if group.team is None)
        if len(waiting) - in_runoff > 1:
            assert all(p.waited < LONGEST_WAIT for p in waiting.values() if p.id not in seated)
        longest = max((player.waited for player in waiting.values()), default=0)
        for group in groups:
            table = [waiting[n] for n in group.players]
            assert len(table) in (2, 3)
            levels = {player.team for player in table}
            if group.team is None or not levels & {player.team for player in busy.values()}:
                continue
            if longest < LONGEST_WAIT:
                assert not breaches(table)
                assert not any(p.last_group | {p.id} >= set(group.players) for p in table)
            if longest < PATIENCE and any(player.team == 2 for player in busy.values()):
                assert (len(table), len({level or 2 for level in levels})) == (3, 1)


def test_free_seating_mixes_a_class_and_keeps_it_playing():
    term, waits, repeats = Class(30, 0.3, 1), [], 0
    for waiting, _, groups in play_freely(term, term.players):
        for group in groups:
            waits += [waiting[n].waited for n in group.players]
            first = waiting[group.players[0]]
            repeats += bool(group.team) and first.last_group == set(group.players[1:])
    assert repeats == 0
    assert sum(waits) / len(waits) < PATIENCE


def teams_of(*counts):
    levels = [team for team, count in enumerate(counts, 1) for _ in range(count)]
    return [Player(n, team) for n, team in enumerate(levels)]


@pytest.mark.parametrize(
    ("counts", "host"), [((2, 1, 3), 1), ((3, 1, 4), 3), ((6, 1, 5), 3), ((0, 1, 3), 3)]
)
def test_a_lone_player_of_team_2_goes_where_they_make_more_threes(counts, host):
    for seed in range(5):
        groups = seat_round(teams_of(*counts), Random(seed))
        assert [group.team for group in groups if counts[0] in group.players] == [host]


def test_a_lone_player_between_equal_sides_avoids_those_they_drew_with():
    present = teams_of(2, 1, 2)
    present[2] = Player(2, 2, frozenset({0, 1}), draws_in_a_row=2)
    for seed in range(10):
        assert {2, 3, 4} in [set(group.players) for group in seat_round(present, Random(seed))]


@pytest.mark.parametrize(
    ("counts", "busy_team", "waited", "sizes"),
    [
        ((2, 0, 0), 1, PATIENCE - 1, []),
        ((2, 0, 0), 1, PATIENCE, [2]),
        ((2, 0, 0), 3, 0, [2]),
        ((4, 0, 0), 1, 0, [3]),
        ((4, 0, 0), 1, PATIENCE, [2, 2]),
        ((1, 2, 0), 1, PATIENCE, [3]),
        ((1, 0, 1), 2, PATIENCE, []),
        ((1, 0, 1), 2, LONGEST_WAIT, [2]),
    ],
)
def test_what_a_waiting_player_will_take(counts, busy_team, waited, sizes):
    waiting = [replace(player, waited=waited) for player in teams_of(*counts)]
    groups = seat_free(waiting, [Player(99, busy_team)], Random(0))
    assert [len(group.players) for group in groups] == sizes


def test_seats_rotate_and_opponents_vary():
    term = Class(30, 1, 0)
    term.attendance(runoff=False)
    for _ in range(9):
        for group in seat_round(term.players.values(), term.rng):
            term.finish(group)
    for player in term.players.values():
        assert 2 <= player.turns_in_seat[1] <= 4
        assert len(player.met) >= 15
