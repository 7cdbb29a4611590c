"""Who may judge a CFJ, who must object to overrule it, and when its clocks run out."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from rigornomic.law.clerk import Clerk
from rigornomic.models.cases import LAPSING, SEEKING_JUDGE, Case, Status
from rigornomic.models.citizens import Citizen

NAMED = ("defendants", "disagreement", "former_judges")
"""What to prefetch before asking for the pools of several cases."""


def pool(case: Case, living: list[Citizen], law: Clerk) -> list[Citizen]:
    """C2 and C4: the living citizens whom none of its pre-defined attributes names."""
    named = {case.creator_id, case.judge_id, case.appellate_judge_id, case.appealer_id}
    named.update(citizen.pk for citizen in (*case.defendants.all(), *case.disagreement.all()))
    if law.bar_former_judges:
        named.update(citizen.pk for citizen in case.former_judges.all())
    return [citizen for citizen in living if citizen.pk not in named]


def status_unheard(on_appeal: bool, after_recusal: bool) -> Status:
    """C8: where an empty pool leaves a CFJ."""
    return Status.FINALIZED if on_appeal and not after_recusal else Status.JUDGED


def acceptance_due(case: Case, law: Clerk) -> datetime | None:
    """C3: the days run from each assignment."""
    if case.status not in SEEKING_JUDGE or case.draw_owed:
        return None
    return case.game.calendar.after_complete_days(case.waiting_since, law.accept_days)


def lapse_due(case: Case, law: Clerk) -> datetime | None:
    """T2 and C7: only a change of status starts the week again."""
    if case.status not in LAPSING:
        return None
    return case.game.calendar.same_time_after(case.status_at, law.lapse_days)


def noes_needed(electors: int, law: Clerk) -> int:
    """C10: nobody objecting is never enough."""
    return max(1, ceil(electors * law.overrule_share))


@dataclass(frozen=True)
class Objections:
    """The living citizens other than a CFJ's judges, by whether they have voted No (rule 305)."""

    against: list[Citizen]
    silent: list[Citizen]
    needed: int

    @property
    def short(self) -> int:
        return max(0, self.needed - len(self.against))


def objections(case: Case, living: list[Citizen], law: Clerk) -> Objections:
    judges = (case.judge_id, case.appellate_judge_id)
    electors = [citizen for citizen in living if citizen.pk not in judges]
    noes = set(case.disagreement.all())
    return Objections(
        against=[citizen for citizen in electors if citizen in noes],
        silent=[citizen for citizen in electors if citizen not in noes],
        needed=noes_needed(len(electors), law),
    )
