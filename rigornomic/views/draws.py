"""Rule 309's public record, and the Poobah's controls, which the office's page shares."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.http import HttpResponse
from django.utils import timezone

from games.views.paging import page_of
from rigornomic.actions import cases, draws, duties
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Owed
from rigornomic.forms.offices import DrawForm
from rigornomic.law import clerk
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Entity
from rigornomic.views.common import Visit, game_view


@dataclass(frozen=True)
class Debt:
    owed: Owed
    deadlines: list[tuple[Citizen, datetime]]

    @property
    def overdue(self) -> bool:
        return any(due <= timezone.now() for _, due in self.deadlines)


def officiate(visit: Visit, form: DrawForm) -> HttpResponse | None:
    def draw(act: Act) -> None:
        draws.draw(act, form.cleaned_data["kind"], form.cleaned_data["subject"])

    if form.is_bound:
        return visit.attempt(draw, form)
    for action, standing in (("give_order", True), ("revoke_order", False)):
        if visit.posted(action):
            return visit.attempt(partial(draws.set_standing_order, standing=standing))
    return None


def desk(visit: Visit) -> dict[str, object]:
    """What `offices/owed.html` shows."""
    game = visit.game
    poobahs = [tenure.citizen for tenure in draws.poobahs(game)]
    deadlines = list(draws.deadlines(game))
    drawn = draws.judges_are_drawn(game)
    return {
        "poobahs": poobahs,
        "may_draw": visit.citizen in poobahs and visit.citizen and visit.citizen.alive,
        "debts": [
            Debt(owed, [(who, due) for who, debt, due in deadlines if debt.subject == owed.subject])
            for owed in draws.owed(game)
        ],
        "judges_are_drawn": drawn,
        "undrawn": [] if drawn else cases.owed_draws(game),
        "penalty_enforced": duties.enforced(game),
        "law": clerk.of(game),
    }


@game_view
def record(visit: Visit) -> HttpResponse:
    form = DrawForm(visit.posted("draw"))
    if response := officiate(visit, form):
        return response
    game = visit.game
    made = game.draws.select_related("entry", "result", "poobah").prefetch_related("pool")
    page = page_of(visit.request, made.order_by("-pk"))
    ids = [draw.entry.target_id for draw in page]
    subjects: dict[tuple[str, int], Entity] = {
        (subject.kind, subject.pk): subject
        for subject in (*game.cases.filter(pk__in=ids), *game.offices.filter(pk__in=ids))
    }
    rows = [(draw, subjects.get((draw.entry.target_kind, draw.entry.target_id))) for draw in page]
    return visit.page("offices/draws", page=page, rows=rows, faulty=[form], **desk(visit))
