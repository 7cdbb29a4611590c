"""What must happen next to a CFJ, by when, and what follows if it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from rigornomic.actions import draws, duties
from rigornomic.law import judging
from rigornomic.law.clerk import Automation, Clerk, EmptyPool
from rigornomic.models.cases import Case, Status
from rigornomic.models.citizens import Citizen


@dataclass(frozen=True)
class Prospect:
    what: str
    due: datetime | None = None
    otherwise: str = ""
    pool: Sequence[Citizen] = ()
    awaits_ruling: bool = False


def prospects(case: Case, pool: list[Citizen], law: Clerk, now: datetime) -> list[Prospect]:
    """`pool` is whom its next draw would be made from."""
    ending = list(_ending(case, law, now))
    if case.draw_owed:
        first = _draw(case, pool, law)
    elif due := judging.acceptance_due(case, law):
        first = _acceptance(case, due, pool, law, now)
    else:
        return ending
    # C7: the end of an appeal cancels any clock that would outlast it.
    cutoff = ending[0].due if ending else None
    if cutoff and first.due and cutoff < first.due:
        first = Prospect(first.what, cutoff, pool=first.pool)
    return [first, *ending]


def if_unheard(law: Clerk, *, on_appeal: bool, after_recusal: bool) -> str:
    """What an empty pool would do (C8)."""
    if not law.runs(Automation.DRAWS):
        return "The CFJ would wait for a recorded ruling."
    if law.empty_pool == EmptyPool.WAIT:
        return "The CFJ would wait until somebody could be drawn."
    if judging.status_unheard(on_appeal, after_recusal) == Status.FINALIZED:
        return "The verdict would be replaced by Invalid at once, with no further appeal."
    return "The CFJ would be ruled Invalid at once."


def _draw(case: Case, pool: list[Citizen], law: Clerk) -> Prospect:
    if not law.runs(Automation.DRAWS):
        why = "The rules on draws have changed, so a recorded ruling must name one."
        return Prospect(f"It needs its {case.seat}.", otherwise=why, awaits_ruling=True)
    if not pool:
        why = "Every living citizen is named in it. It waits for another to join or wake."
        return Prospect(f"Somebody must become free to be its {case.seat}.", otherwise=why)
    holders = " or ".join(str(tenure.citizen) for tenure in draws.poobahs(case.game))
    if not holders:
        why = "Nobody holds that office, so it waits until somebody does."
        return Prospect(f"The Poobah of Randomness must draw its {case.seat}.", None, why, pool)
    what = f"{holders}, the Poobah of Randomness, must draw its {case.seat}."
    dues = [due for _, debt, due in draws.deadlines(case.game) if debt.subject == case]
    penalty = "Otherwise the Poobah loses every office and goes dormant. "
    penalty = penalty if dues and duties.enforced(case.game) else ""
    return Prospect(what, min(dues, default=None), f"{penalty}The draw is among:", pool)


def _acceptance(
    case: Case, due: datetime, pool: list[Citizen], law: Clerk, now: datetime
) -> Prospect:
    judge = case.sitting_judge
    assert judge
    what = f"{judge} must accept it as its {case.seat}."
    if not law.runs(Automation.TIME_OUTS):
        why = "The rules on late judges have changed, so only a recorded ruling can replace one."
        return Prospect(what, otherwise=why, awaits_ruling=due <= now)
    fate = "goes dormant and is replaced" if law.dormancy_penalty and judge.alive else "is replaced"
    otherwise = f"Otherwise {judge} {fate}."
    if not pool:
        unheard = if_unheard(law, on_appeal=case.on_appeal, after_recusal=case.recused_on_appeal)
        otherwise += f" As things stand, nobody else could judge it. {unheard}"
    return Prospect(what, due, otherwise)


def _ending(case: Case, law: Clerk, now: datetime) -> Iterator[Prospect]:
    """The step that rule 306 allows a week for."""
    due = judging.lapse_due(case, law)
    if due is None:
        return
    standing = f"the verdict of {case.get_decision_display()}" if case.decision else "no decision"
    match case.status:
        case Status.JUDGED:
            what = "Any living citizen may appeal."
        case Status.APPEALED:
            what = "The appeal must be accepted by a judge."
        case _:
            what = f"{case.sitting_judge} must give a verdict, or step down."
    if law.runs(Automation.LAPSE):
        yield Prospect(what, due, f"Otherwise it is Finalized, with {standing}.")
    else:
        why = "The rules on idle CFJs have changed, so only a recorded ruling can end the wait."
        yield Prospect(what, otherwise=why, awaits_ruling=due <= now)
