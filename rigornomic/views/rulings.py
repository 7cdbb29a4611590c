from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.views.paging import page_of
from rigornomic.actions import changes, draws, duties, rulings, undoing
from rigornomic.actions.acts import Act
from rigornomic.forms.rulings import FORMS, GroundsForm, targets
from rigornomic.law import clerk, judging
from rigornomic.law.clerk import Automation
from rigornomic.models.cases import OPEN
from rigornomic.models.citizens import Participation
from rigornomic.models.games import Entity, Game
from rigornomic.models.offices import Office, Tenure
from rigornomic.models.proposals import Proposal
from rigornomic.models.rulings import Ruling
from rigornomic.views.common import Visit, game_view

LATEST_UNAPPLIED = 10

HEADINGS = {
    **dict.fromkeys(("proposal", "case", "citizen"), "Proposals, CFJs and citizens"),
    "cycle": "Wins",
    "office": "Offices",
    "rule": "Rules",
}


def awaiting(game: Game) -> Iterator[tuple[Entity, str]]:
    """What a rule that has gone manual has left for the players to decide, and why."""
    for proposal in game.proposals.filter(
        status=Proposal.Status.FINALIZED, closed_at__isnull=False
    ):
        yield proposal, "Voting has closed."
    law, now = clerk.of(game), timezone.now()
    if not law.runs(Automation.ENACTMENT):
        unapplied = game.proposals.filter(status=Proposal.Status.ACCEPTED, applied_at=None)
        for proposal in unapplied.reverse()[:LATEST_UNAPPLIED]:
            yield proposal, "It is Accepted. Record each of its changes, if nobody has yet."
    for case in game.cases.filter(status__in=OPEN):
        accept_by, lapses = judging.acceptance_due(case, law), judging.lapse_due(case, law)
        if case.draw_owed and not law.runs(Automation.DRAWS):
            yield case, f"It needs its {case.seat}."
        elif accept_by and accept_by <= now and not law.runs(Automation.TIME_OUTS):
            yield case, f"Its {case.seat} has not accepted in time."
        elif lapses and lapses <= now and not law.runs(Automation.LAPSE):
            yield case, "Its time has run out."
    if not duties.enforced(game):
        for poobah, debt, due in draws.deadlines(game):
            if due <= now:
                yield poobah, f"They have not made the draw for {debt.subject} in time."
    for office in game.offices.filter(stage=Office.Stage.CLOSED):
        yield office, "Its vote has closed."
    missed = Tenure.objects.filter(office__game=game, awaits_ruling=True)
    for tenure in missed.select_related("office__game", "citizen"):
        yield tenure.office, f"{tenure.citizen} has missed a duty."


@game_view
def overview(visit: Visit) -> HttpResponse:
    every = visit.game.rulings.select_related("rule", "case", "recorder").reverse()
    return visit.page(
        "rulings/list",
        awaiting=list(awaiting(visit.game)),
        waiting=every.filter(status=Ruling.Status.WAITING),
        flagged=every.filter(status=Ruling.Status.EFFECTIVE, flagged=True),
        page=page_of(visit.request, every.exclude(status=Ruling.Status.WAITING)),
    )


@game_view
def ruling(visit: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(visit.game.rulings, number=number)
    action = rulings.withdraw if visit.posted("withdraw") else rulings.countersign
    asked = visit.posted("withdraw") or visit.posted("countersign")
    if asked and (response := visit.attempt(partial(action, ruling_id=found.pk))):
        return response
    me, change = visit.citizen, changes.of(found)
    living = visit.game.citizens.filter(participation=Participation.ALIVE).count()
    declared = clerk.Declaration.from_json(found.details.get("declaration", {}))
    nullified = isinstance(change, changes.Nullification)
    return visit.page(
        "rulings/ruling",
        ruling=found,
        change=change,
        undoable=undoing.is_noted(found),
        declared=declared.describe(),
        entry=nullified and visit.game.entries.get(number=found.details["entry"]),
        reversals=found.reversals.exclude(status=Ruling.Status.WITHDRAWN),
        may_countersign=me and rulings.may_countersign(found, me, living),
        may_withdraw=me and rulings.may_withdraw(found, me),
    )


@game_view
def new_ruling(visit: Visit) -> HttpResponse:
    """Choose a change, then its target, then fill it in. A link may have chosen either already."""
    game, query = visit.game, visit.request.GET
    reverses = _row(game.rulings.all(), query.get("reverses"))
    offered = {
        key: form
        for key, form in FORMS.items()
        if query.get("change", key) == key and query.get("kind", form.kind) == form.kind
    }
    if not offered:
        raise Http404("A ruling can make no such change.")
    first = next(iter(offered.values()))
    aimed = first.targeted and ("kind" in query or "change" in query)
    target = _row(targets(game, first.kind), query.get("target")) if aimed else None
    shown = {"reverses": reverses, "target": target}
    if len(offered) > 1:
        menu: dict[str, dict[str, str]] = {}
        for key, each in offered.items():
            if each.targeted or not target:
                menu.setdefault(HEADINGS.get(each.kind, "The record"), {})[key] = each.label
        return visit.page("rulings/choose", changes=menu, **shown)
    if aimed and target is None:
        page = page_of(visit.request, targets(game, first.kind), 50)
        return visit.page("rulings/choose", label=first.label, page=page, **shown)

    form = first(game, target, visit.posted("record"))
    if not form.is_bound and "entry" in query:
        form.initial["entry"] = query["entry"]
    grounds = GroundsForm(game, visit.posted("record"))

    def record(act: Act) -> Ruling:
        visit.require_version(
            form.replaces,
            f"{target} has been amended since you opened this page, and your text would undo "
            "that. Read the rule as it now stands, and mend your text before you record it.",
        )
        reverses_id = reverses.pk if reverses else None
        return rulings.record(act, form.change(), reverses_id=reverses_id, **grounds.grounds())

    return visit.attempt(record, grounds if form.is_valid() else form) or visit.page(
        "rulings/new", form=form, grounds=grounds, version=visit.version(form.replaces), **shown
    )


def _row(rows: QuerySet[Any], pk: str | None) -> Any:
    if pk is None:
        return None
    if not (pk.isascii() and pk.isdigit() and len(pk) < 19):
        raise Http404("This link names nothing in the game.")
    return get_object_or_404(rows, pk=pk)
