"""Dividing players into threes and twos, so that those who should not meet do not."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

DRAWS_BEFORE_RESEATING = 2
# Costs are in meetings. No number of those outweighs one breach of the rule on two draws.
JUST_MET = 4
BREACH = 10**9
SWAPS_TRIED = 16
PASSES = 3
GROUPS_SEARCHED = 4
SEARCHES = 12


@dataclass(frozen=True, eq=False)
class Player:
    id: int
    team: int | None
    """None in the run-off."""
    last_group: frozenset[int] = frozenset()
    """The others in their last game that had a result."""
    draws_in_a_row: int = 0
    met: Mapping[int, int] = field(default_factory=dict)
    games_this_hour: int = 0
    waited: float = 0
    """In seconds."""
    met_twice_running: frozenset[int] = frozenset()
    turns_in_seat: Mapping[int, int] = field(default_factory=dict)
    parted_from: frozenset[int] = frozenset()
    """The others at their last table, if it was stopped as a poor pairing."""

    def must_avoid(self, other: "Player") -> bool:
        if other.id in self.parted_from:
            return True
        return self.draws_in_a_row >= DRAWS_BEFORE_RESEATING and other.id in self.last_group


Company = Sequence[Player]


def sizes(count: int) -> list[int]:
    """Threes, with one two if two are over, and two twos if one is. One player makes no group."""
    if count < 2:
        return []
    twos = -count % 3
    return [3] * ((count - 2 * twos) // 3) + [2] * twos


def breaches(group: Company) -> int:
    """How many times a player faces someone whom they must avoid."""
    return sum(a.must_avoid(b) + b.must_avoid(a) for a, b in combinations(group, 2))


def cost(group: Company) -> int:
    return sum(_pair_cost(a, b) for a, b in combinations(group, 2))


def _pair_cost(a: Player, b: Player) -> int:
    meetings = a.met.get(b.id, 0)
    if b.id in a.last_group or a.id in b.last_group or b.id in a.parted_from:
        return meetings + JUST_MET + BREACH * (a.must_avoid(b) + b.must_avoid(a))
    return meetings


def divide(players: Company, rng: Random) -> list[Company]:
    """Groups of the right sizes, with the fewest breaches and then few repeated meetings."""
    shuffled = iter(rng.sample(players, len(players)))
    groups = [[next(shuffled) for _ in range(size)] for size in sizes(len(players))]
    seats = [(group, seat) for group in groups for seat in range(len(group))]
    passes = 0
    while _swap_for_better(seats, rng) and (passes < PASSES or any(map(breaches, groups))):
        passes += 1
    return _mended(list(groups), rng)


def _mended(groups: list[Company], rng: Random) -> list[Company]:
    """Mend breaches that no single swap can, by trying every division of a few groups at a time."""
    for _ in range(1 if len(groups) <= GROUPS_SEARCHED else SEARCHES):
        if not any(map(breaches, groups)):
            break
        rng.shuffle(groups)
        groups.sort(key=breaches, reverse=True)
        few = groups[:GROUPS_SEARCHED]
        players = [player for group in few for player in group]
        wanted = [len(group) for group in few]
        while better := next(_divisions(players, wanted, sum(map(breaches, few))), None):
            few = better
        groups[:GROUPS_SEARCHED] = few
    return groups


def _swap_for_better(seats: list[tuple[list[Player], int]], rng: Random) -> bool:
    """Offer each badly placed player some swaps, or all to mend a breach. True if any is made."""
    swapped = False
    for group, seat in seats:
        here = cost(group)
        if not here:
            continue
        offers = len(seats) if here >= BREACH else min(SWAPS_TRIED, len(seats))
        start = rng.randrange(len(seats))
        for offer in range(offers):
            other, other_seat = seats[(start + offer) % len(seats)]
            if other is group:
                continue
            before = here + cost(other)
            group[seat], other[other_seat] = other[other_seat], group[seat]
            if cost(group) + cost(other) < before:
                swapped = True
                break
            group[seat], other[other_seat] = other[other_seat], group[seat]
    return swapped


def _divisions(players: Company, wanted: list[int], limit: int) -> Iterator[list[Company]]:
    """Every division into groups of the wanted sizes that has fewer breaches than the limit."""
    if not players:
        yield []
        return
    first, *rest = players
    for size in sorted(set(wanted)):
        remaining = wanted.copy()
        remaining.remove(size)
        for others in combinations(rest, size - 1):
            group = (first, *others)
            if (allowed := limit - breaches(group)) > 0:
                left = [player for player in rest if player not in others]
                for division in _divisions(left, remaining, allowed):
                    yield [group, *division]
