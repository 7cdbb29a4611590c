from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from rigornomic.actions import elections, impeachment, stasis, tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.offices import stage_ends
from rigornomic.forms.offices import CitizenForm, DrawForm, MoveForm, PowerForm, VoteForm
from rigornomic.law import clerk
from rigornomic.models.citizens import Citizen, Form, Participation
from rigornomic.models.games import Game
from rigornomic.models.offices import RANDOMNESS, STASIS_AVERSION, Office
from rigornomic.views import draws
from rigornomic.views.common import Visit, game_view

BUTTONS = {
    "petition": elections.petition,
    "temporary": elections.set_temporary,
    "impeach": impeachment.impeach,
}
NAMING = {
    "ballot": elections.cast_ballot,
    "add": tenures.add_successor,
    "cut": tenures.cut_successor,
}


@dataclass(frozen=True)
class Candidacy:
    candidate: Citizen
    voters: list[Citizen]


@game_view
def offices(visit: Visit) -> HttpResponse:
    game = visit.game
    rows = [(each, stage_ends(game, each)) for each in game.offices.prefetch_related("holders")]
    return visit.page("offices/list", rows=rows)


@game_view
def office(visit: Visit, office_id: int) -> HttpResponse:
    game, me = visit.game, visit.citizen
    office = get_object_or_404(game.offices.select_related("rule"), pk=office_id)
    response, form = _act(visit, office)
    if response:
        return response
    held = list(office.tenures.select_related("citizen"))
    active = bool(me and me.alive)
    succession, citizens = office.succession, list(game.citizens.all())
    context: dict[str, object] = {
        "office": office,
        "tenures": held,
        "active": active,
        "officiating": active and any(tenure.citizen == me for tenure in held),
        "succession": succession,
        "addable": [each for each in citizens if each.player_id and each not in succession],
        "closes": stage_ends(game, office),
        "law": clerk.of(game),
        "faulty": [form] if form else [],
    }
    if office.status == Office.Status.IMPEACHED:
        context |= _impeachment(visit, office)
    else:
        context |= _election(visit, office, citizens)
    if office.origin == RANDOMNESS:
        context |= draws.desk(visit)
    elif office.origin == STASIS_AVERSION:
        context |= _stasis(game, form if isinstance(form, PowerForm) else PowerForm(game))
    return visit.page("offices/office", **context)


def _act(visit: Visit, office: Office) -> tuple[HttpResponse | None, BaseForm | None]:
    data, action = visit.request.POST, visit.request.POST.get("action", "")
    if action in BUTTONS:
        return visit.attempt(partial(BUTTONS[action], office_id=office.pk)), None
    form: BaseForm
    match action:
        case "ballot" | "add" | "cut":
            form = CitizenForm(data)
        case "move":
            form = MoveForm(data)
        case "vote":
            form = VoteForm(data)
        case "power":
            form = PowerForm(visit.game, data)
        case _:
            form = DrawForm(visit.posted("draw"))
            return draws.officiate(visit, form), form

    def perform(act: Act) -> str:
        """Returns where to go on from, so that a keyboard does not start again at the top."""
        values, here = form.cleaned_data, visit.request.path
        match action:
            case "move":
                tenures.move_successor(act, office.pk, values["citizen"], values["place"])
                return f"{here}#successor-{values['citizen']}"
            case "vote":
                impeachment.vote(act, office.pk, values["form"])
            case "power":
                use = stasis.wipe if values["use"] == "wipe" else stasis.make_mutable
                use(act, values["rules"])
            case _:
                NAMING[action](act, office.pk, values["citizen"])
        return f"{here}#succession" if action in ("add", "cut") else here

    return visit.attempt(perform, form), form


def _election(visit: Visit, office: Office, citizens: list[Citizen]) -> dict[str, object]:
    by_id = {citizen.pk: citizen for citizen in citizens}
    backers = defaultdict(list)
    for candidate, voter in office.ballots.values_list("candidate", "voter"):
        backers[by_id[candidate]].append(by_id[voter])
    named = [candidate for candidate, voters in backers.items() if visit.citizen in voters]
    petitioners = list(office.petitioners.all())
    eligible = [c for c in citizens if c.participation == Participation.ALIVE and c not in named]
    candidacies = [Candidacy(candidate, voters) for candidate, voters in backers.items()]
    return {
        "automatic": elections.automatic(visit.game),
        "ballots_close": elections.ballots_close(visit.game, office),
        "petitioners": petitioners,
        "candidacies": sorted(candidacies, key=lambda each: -len(each.voters)),
        "named": named,
        "ballots_left": min(office.seats - len(named), len(eligible)),
        "candidates": sorted(eligible, key=lambda citizen: citizen not in petitioners),
    }


def _impeachment(visit: Visit, office: Office) -> dict[str, object]:
    votes = list(office.votes.select_related("voter"))
    return {
        "automatic": impeachment.automatic(visit.game),
        "threshold": impeachment.threshold(visit.game, office),
        "votes": votes,
        "my_vote": next((vote for vote in votes if vote.voter == visit.citizen), None),
        "vote_forms": Form.choices,
    }


def _stasis(game: Game, form: PowerForm) -> dict[str, object]:
    law = clerk.of(game)
    windows = stasis.open_windows(game)
    return {
        "windows": [(window, stasis.shuts(game, window)) for window in windows],
        "uses_left": sum(max(law.stasis_uses - window.uses, 0) for window in windows),
        "power_runs": law.runs(clerk.Automation.STASIS_POWER),
        "duty_enforced": law.runs(clerk.Automation.STASIS_DUTY)
        and law.runs(clerk.Automation.PENALTY),
        "power_form": form,
    }
