"""What rules 303 to 306 do to a CFJ by themselves, and what a recorded ruling can do to one."""

from collections.abc import Iterator
from functools import partial

from rigornomic.actions import case_steps as steps
from rigornomic.actions import citizens as citizen_actions
from rigornomic.actions import overruling
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Owed, Timer
from rigornomic.law import clerk, judging
from rigornomic.law.clerk import Automation, EmptyPool
from rigornomic.law.needs import Need
from rigornomic.models.cases import (
    BEING_HEARD,
    ON_APPEAL,
    OPEN,
    SEEKING_JUDGE,
    Case,
    Decision,
    Status,
)
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred

TEXTS = ("claim", "reasoning", "judge_reasoning", "appellate_reasoning")


def timers(game: Game) -> Iterator[Timer]:
    law = clerk.of(game)
    for case in game.cases.filter(status__in=OPEN).defer(*TEXTS):
        if law.runs(Automation.TIME_OUTS) and (due := judging.acceptance_due(case, law)):
            yield Timer(due, case.procedure, case.waiting_entry, partial(_time_out, case.pk))
        if law.runs(Automation.LAPSE) and (due := judging.lapse_due(case, law)):
            yield Timer(due, 306, case.status_entry, partial(_lapse, case.pk))


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    law, wanted = clerk.of(game), {citizen.pk for citizen in citizens}
    sitting = game.cases.filter(status__in=(*SEEKING_JUDGE, *BEING_HEARD), draw_owed=False)
    for case in sitting.defer(*TEXTS).select_related("judge", "appellate_judge"):
        judge = case.sitting_judge
        if judge is None or judge.pk not in wanted:
            continue
        lapse = judging.lapse_due(case, law) if law.runs(Automation.LAPSE) else None
        if case.being_heard:
            yield Need(judge.pk, case, f"Decide {case} as its {case.seat}", lapse)
            continue
        what = f"Accept {case} as its {case.seat}"
        due = judging.acceptance_due(case, law) if law.runs(Automation.TIME_OUTS) else None
        if due and not (lapse and lapse < due):
            penalty = "you go dormant" if law.dormancy_penalty and judge.alive else ""
            yield Need(judge.pk, case, what, due, penalty)
        else:
            yield Need(judge.pk, case, what, lapse)


def owed_draws(game: Game) -> list[Owed]:
    """A CFJ with nobody to draw owes the Poobah nothing (C8)."""
    return [
        Owed(
            subject=case,
            pool=pool,
            since=case.waiting_since,
            started=case.waiting_entry,
            purpose=f"the {case.seat} of {case}",
            rule=case.procedure,
            assign=partial(_assign, case.pk),
        )
        for case, pool in _pools(game)
        if pool
    ]


def settle(act: Act) -> None:
    for case, pool in _pools(act.game):
        if pool:
            if case.stalled:
                _resume(act, case)
        elif clerk.of(act.game).empty_pool == EmptyPool.INVALID:
            _close_unheard(act, case)
        elif not case.stalled:
            _stall(act, case)
    overruling.settle(act)


def force(
    act: Act,
    case: Case,
    *,
    status: str | None = None,
    decision: str | None = None,
    rule: int | Rule,
    by: Citizen | None,
    judge: Citizen | None = None,
    overruled: bool | None = None,
) -> None:
    """A recorded ruling. None leaves an attribute as it is, and "" empties the decision.
    `judge` takes the seat that the new status calls for. Created or Appealed with no `judge`
    asks for a new draw."""
    case = act.game.cases.get(pk=case.pk)
    if decision == Decision.UNDECIDED:
        why = "Undecided is never kept. To replace a judge, set the status to Created or Appealed."
        raise Barred(why, 303, "C5")
    if overruled is not None:
        case.overruled = overruled
    if overruled and not status:
        status = Status.FINALIZED
    if status:
        if status in ON_APPEAL and not case.on_appeal:
            case.recused_on_appeal = False
        steps.set_status(act, case, Status(status))
    if judge:
        steps.seat_judge(act, case, judge)
    if decision is not None and decision != case.decision:
        steps.set_decision(act, case, decision)
    if case.being_heard and case.sitting_judge is None:
        why = f"{case} cannot be {case.get_status_display()} with no {case.seat}. Name one."
        raise Barred(why, case.procedure)
    if case.overruled and case.status != Status.FINALIZED:
        raise Barred(f"{case} must stay Finalized for as long as it is overruled.", 305)
    case.save()
    facts = [
        case.get_status_display(),
        f"the decision is {case.get_decision_display() or 'empty'}",
        *([f"its {case.seat} is {judge}"] if judge else []),
        *([] if overruled is None else ["it is overruled" if overruled else "it is not overruled"]),
    ]
    effect = f"By a ruling, {case} is {'; '.join(facts)}."
    tell = steps.everyone(act)
    act.log(ActionClass.RULING, "case.forced", case, effect, rule=rule, by=by, tell=tell)


def _pools(game: Game) -> list[tuple[Case, list[Citizen]]]:
    """Each CFJ that waits for a draw, with those who could be drawn."""
    waiting = game.cases.filter(status__in=SEEKING_JUDGE, draw_owed=True)
    cases = list(waiting.order_by("waiting_entry").prefetch_related(*judging.NAMED))
    if not cases or not (law := clerk.of(game)).runs(Automation.DRAWS):
        return []
    living = list(game.citizens.filter(participation=Participation.ALIVE))
    return [(case, judging.pool(case, living, law)) for case in cases]


def _assign(case_id: int, act: Act, judge: Citizen, poobah: Citizen | None) -> None:
    case = act.game.cases.get(pk=case_id)
    steps.seat_judge(act, case, judge)
    case.save()
    act.log(
        ActionClass.OFFICIATING,
        "case.assigned",
        case,
        f"{judge} is the {case.seat} of {case}, and must accept it.",
        rule=case.procedure,
        by=poobah,
        tell=steps.parties(case),
    )


def _time_out(case_id: int, act: Act) -> None:
    case = act.game.cases.get(pk=case_id)
    judge, rule = case.sitting_judge, case.procedure
    assert judge
    steps.wait(act, case, for_draw=True)
    case.save()
    effect = f"{judge} did not accept {case} in time. It needs a new {case.seat}."
    tell = steps.parties(case)
    act.log(ActionClass.RULING, "case.timed_out", case, effect, rule=rule, ruling="C3", tell=tell)
    if judge.alive and clerk.of(act.game).dormancy_penalty:
        why = f"did not accept {case} in time"
        citizen_actions.set_participation(act, judge, Participation.DORMANT, rule=rule, why=why)


def _close_unheard(act: Act, case: Case) -> None:
    rule, seat = case.procedure, case.seat
    status = judging.status_unheard(case.on_appeal, case.recused_on_appeal)
    steps.set_decision(act, case, Decision.INVALID)
    steps.set_status(act, case, status)
    case.save()
    effect = f"Nobody can be the {seat} of {case}. It is Invalid and {status.label}."
    tell = steps.everyone(act)
    act.log(ActionClass.RULING, "case.unheard", case, effect, rule=rule, ruling="C8", tell=tell)


def _stall(act: Act, case: Case) -> None:
    case.stalled = True
    case.save()
    effect = f"Nobody can be the {case.seat} of {case}, so it waits until somebody can."
    tell = steps.parties(case)
    act.log(ActionClass.RULING, "case.stalled", case, effect, rule=case.procedure, tell=tell)


def _resume(act: Act, case: Case) -> None:
    """The Poobah's days (R1) run from when there is someone to draw."""
    steps.wait(act, case, for_draw=True)
    case.save()
    effect = f"Somebody can now be the {case.seat} of {case}, so a draw is owed."
    tell = steps.parties(case)
    act.log(ActionClass.RULING, "case.resumed", case, effect, rule=case.procedure, tell=tell)


def _lapse(case_id: int, act: Act) -> None:
    case = act.game.cases.get(pk=case_id)
    verdict = case.get_decision_display()
    if case.on_appeal:
        ruling, outcome = "C7", f"the appeal was not decided in time, so {verdict} stands"
    elif case.status == Status.PENDING:
        ruling, outcome = "C6", "it was not decided in time, and may be filed again"
    else:
        ruling, outcome = "", "the time to appeal has passed"
    steps.set_status(act, case, Status.FINALIZED)
    case.save()
    effect, tell = f"{case} is Finalized: {outcome}.", steps.parties(case)
    act.log(ActionClass.RULING, "case.lapsed", case, effect, rule=306, ruling=ruling, tell=tell)
