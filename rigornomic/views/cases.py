"""The page of one CFJ."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.engine.refusals import Malformed
from rigornomic.actions import draws, overruling, trials
from rigornomic.actions.acts import Act
from rigornomic.display import case_outlook
from rigornomic.forms.cases import ReasoningForm, VerdictForm, VoteForm
from rigornomic.law import clerk, judging
from rigornomic.models.cases import Case, Status
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.log import Entry
from rigornomic.views.common import Visit, game_view

TIMELINE_LENGTH = 30
OVERTAKEN = (
    "The reasoning has been saved from another page since you opened this one. Both are below. "
    "Send yours again to replace the saved one."
)
MILESTONES = (
    "case.filed",
    "draw.made",
    "case.timed_out",
    "case.accepted",
    "case.recused",
    "case.unheard",
    "case.stalled",
    "case.resumed",
    "case.decided",
    "case.appealed",
    "case.lapsed",
    "case.overruled",
    "case.forced",
)


@dataclass(frozen=True)
class Appeal:
    """What would follow if the reader appealed (C9)."""

    pool: list[Citizen]
    unheard: str


@game_view
def case(visit: Visit, number: int) -> HttpResponse:
    verdict, reasoning = VerdictForm(visit.posted("decide")), ReasoningForm(visit.posted("reason"))
    if visit.request.method == "POST":
        case_id = get_object_or_404(visit.game.cases, number=number).pk
        if done := _act(visit, case_id, verdict, reasoning):
            return done
    return _page(visit, number, reasoning if reasoning.is_bound else verdict)


def _act(
    visit: Visit, case_id: int, verdict: VerdictForm, reasoning: ReasoningForm
) -> HttpResponse | None:
    def draw(act: Act) -> None:
        draws.draw(act, Case.kind, case_id)

    def write(action: Callable[..., None], form: ReasoningForm, act: Act) -> None:
        case = act.game.cases.get(pk=case_id)
        if case.being_heard and _reasoning(case) != form.cleaned_data["reasoning"]:
            visit.require_version(_reasoning(case), OVERTAKEN)
        action(act, case_id, **form.cleaned_data)

    match visit.request.POST.get("action"):
        case "draw":
            return visit.attempt(draw)
        case "accept":
            return visit.attempt(lambda act: trials.accept(act, case_id))
        case "reason":
            return visit.attempt(partial(write, trials.edit_reasoning, reasoning), reasoning)
        case "decide":
            return visit.attempt(partial(write, trials.decide, verdict), verdict)
        case "appeal":
            return visit.attempt(lambda act: trials.appeal(act, case_id))
        case "vote" if (vote := VoteForm(visit.request.POST)).is_valid():
            return visit.attempt(lambda act: overruling.vote(act, case_id, **vote.cleaned_data))
    visit.refusal = Malformed("This form is incomplete. Reload the page and try again.")
    return None


def _page(visit: Visit, number: int, form: ReasoningForm) -> HttpResponse:
    game, me, law = visit.game, visit.citizen, clerk.of(visit.game)
    named = ("creator", "judge", "appealer", "appellate_judge", "contested")
    cases = game.cases.select_related(*named).prefetch_related(*judging.NAMED)
    case = get_object_or_404(cases, number=number)
    living = list(game.citizens.filter(participation=Participation.ALIVE))
    pool = judging.pool(case, living, law)
    my_case = case.being_heard and me in living and me == case.sitting_judge
    form.initial["reasoning"] = _reasoning(case)
    drawable = case.draw_owed and pool and me in living and law.runs(clerk.Automation.DRAWS)
    appeal = None
    if case.status == Status.JUDGED and me in living:
        unheard = case_outlook.if_unheard(law, on_appeal=True, after_recusal=False)
        appeal = Appeal([citizen for citizen in pool if citizen != me], unheard)
    return visit.page(
        "cases/case",
        case=case,
        pool=pool,
        past=_past(case),
        outlook=case_outlook.prospects(case, pool, law, timezone.now()),
        may_draw=drawable and any(tenure.citizen == me for tenure in draws.poobahs(game)),
        verdict=form,
        judging=my_case,
        version=visit.version(_reasoning(case)),
        after_recusal=case_outlook.if_unheard(law, on_appeal=case.on_appeal, after_recusal=True),
        reasoning_refused=form["reasoning"].value() if form.is_bound and not my_case else "",
        appeal=appeal,
        objections=judging.objections(case, living, law),
        counting=law.runs(clerk.Automation.OVERRULING),
        rulings=game.rulings.filter(case=case).only("game", "number", "flagged"),
    )


def _reasoning(case: Case) -> str:
    return case.appellate_reasoning if case.on_appeal else case.judge_reasoning


def _past(case: Case) -> list[Entry]:
    about = case.game.entries.filter(target_kind=case.kind, target_id=case.pk)
    return list(about.filter(event__in=MILESTONES).reverse()[:TIMELINE_LENGTH])[::-1]
