"""Keeping apart the players of a table that was stopped as a poor pairing.

Within a team, `grouping` sees to that. But in a small class such a table is often a whole team.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from statistics import median_high

from games.engine.grouping import Company, Player
from games.engine.seating import Group
from games.engine.teams import MIDDLE


def keep_apart(
    groups: Sequence[Group], players: Mapping[int, Player], *, may_wait: bool
) -> list[Group]:
    """Swap parted players with those of the nearest teams. If that is not enough, some are left
    out to wait, or without `may_wait` they meet again."""
    seated = [[players[pk] for pk in group.players] for group in groups]
    for company in seated:
        while _clashes(company) and _swap_one(company, seated):
            pass
        while may_wait and _clashes(company):
            company.remove(max(company, key=lambda player: _faced(player, company)))
    return [
        _regrouped(group, company)
        for group, company in zip(groups, seated, strict=True)
        if len(company) > 1 or group.with_computer
    ]


def _faced(player: Player, company: Company) -> int:
    return sum(other.id in player.parted_from for other in company)


def _clashes(company: Company) -> int:
    return sum(b.id in a.parted_from or a.id in b.parted_from for a, b in combinations(company, 2))


def _swap_one(company: list[Player], seated: list[list[Player]]) -> bool:
    """Make the swap that leaves fewer clashes and moves its players least, if there is one."""
    swaps = [
        (other, mine, theirs)
        for other in seated
        if other is not company and len(other) > 1
        for mine, theirs in product(range(len(company)), range(len(other)))
    ]
    swaps.sort(key=lambda swap: _distance(company[swap[1]], swap[0][swap[2]]))
    for other, mine, theirs in swaps:
        before = _clashes(company) + _clashes(other)
        company[mine], other[theirs] = other[theirs], company[mine]
        if _clashes(company) + _clashes(other) < before:
            return True
        company[mine], other[theirs] = other[theirs], company[mine]
    return False


def _distance(a: Player, b: Player) -> tuple[bool, int]:
    """A swap across the run-off's border comes last, since it cuts someone's run-off short."""
    return (a.team is None) != (b.team is None), abs((a.team or MIDDLE) - (b.team or MIDDLE))


def _regrouped(group: Group, company: Company) -> Group:
    ids = tuple(player.id for player in company)
    if ids == group.players:
        return group
    teams = [player.team for player in company]
    return Group(ids, median_high(team or MIDDLE for team in teams) if any(teams) else None)
