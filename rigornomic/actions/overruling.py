"""Rule 305 and ruling C10."""

from django.db.models import Count, F, Q

from rigornomic.actions import case_steps as steps
from rigornomic.actions.acts import Act
from rigornomic.law import clerk, judging
from rigornomic.models.cases import Status
from rigornomic.models.citizens import Form, Participation
from rigornomic.models.log import ActionClass
from rigornomic.refusals import Barred


def vote(act: Act, case_id: int, form: Form) -> None:
    citizen, case = act.living_citizen(), steps.open_to_citizens(act, case_id)
    listed = case.disagreement.contains(citizen)
    match form:
        case Form.NO if not listed:
            case.disagreement.add(citizen)
            event, effect = "case.opposed", f"{citizen} voted No on {case}, to overrule it."
        case Form.YES if listed:
            case.disagreement.remove(citizen)
            event, effect = "case.recanted", f"{citizen} voted Yes on {case}, taking back a No."
        case Form.NO:
            raise Barred(f"You have already voted No on {case}.", 305, "C10")
        case Form.YES:
            raise Barred("A Yes only takes back a No, and you have none here.", 305, "C10")
        case _:
            raise Barred("A vote on a CFJ is No, or Yes to take a No back.", 305, "C10")
    act.log(ActionClass.VOTING, event, case, effect, rule=305, by=citizen, tell=steps.parties(case))


def settle(act: Act) -> None:
    """Votes stay open for ever, so the database does the counting, and only a CFJ that has
    enough of them is loaded."""
    law = clerk.of(act.game)
    if not law.runs(clerk.Automation.OVERRULING):
        return
    alive = Participation.ALIVE
    by_judges = Q(disagreement=F("judge")) | Q(disagreement=F("appellate_judge"))
    counts = list(
        act.game.cases.filter(overruled=False, disagreement__participation=alive)
        .annotate(noes=Count("disagreement") - Count("disagreement", filter=by_judges))
        .order_by("number")
        .values_list("pk", "noes", "judge", "appellate_judge")
    )
    if not counts:
        return
    living = {citizen.pk for citizen in act.living()}
    needed = {judges: judging.noes_needed(len(living) - judges, law) for judges in range(3)}
    for case_id, noes, *judges in counts:
        if noes >= needed[len(living.intersection(judges))]:
            _overrule(act, case_id)


def _overrule(act: Act, case_id: int) -> None:
    case = act.game.cases.get(pk=case_id)
    case.overruled = True
    steps.set_status(act, case, Status.FINALIZED)
    case.save()
    effect = f"{case} was overruled by the citizens' votes. It is Finalized and has no force."
    act.log(ActionClass.RULING, "case.overruled", case, effect, rule=305, tell=steps.everyone(act))
