"""The roll of winners, and the story of each cycle."""

from typing import Any

from django.db.models import Count, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games.views.paging import page_of
from rigornomic.actions.cycles import note_seen
from rigornomic.display.scoreboard import scoreboard
from rigornomic.law import clerk, scores
from rigornomic.models.citizens import Cycle
from rigornomic.models.log import Entry
from rigornomic.models.standings import Victory
from rigornomic.text.time_wording import span_in_words
from rigornomic.views.common import Visit, game_view

MOST_TOLD = 30
"""Of each kind of thing in a story, the latest. The log has the rest."""
RULE_CHANGES = [
    f"rule.{change}"
    for change in ("enacted", "amended", "renamed", "transmuted", "wiped", "destroyed")
]


@game_view
def roll(visit: Visit) -> HttpResponse:
    game = visit.game
    wins = game.entries.filter(target_kind=Cycle.kind, target_id=OuterRef("pk"), event="cycle.won")
    listed = game.cycles.annotate(won_at=Subquery(wins.reverse().values("at")[:1]))
    winners = game.citizens.annotate(wins=Count("cycles_won")).filter(wins__gt=0)
    return visit.page(
        "cycles/roll",
        cycles=page_of(visit.request, listed.select_related("winner").order_by("-number")),
        winners=winners.order_by("-wins", "name_key"),
        open_cycle=game.cycles.filter(winner=None).first(),
        automatic=clerk.of(game).runs(clerk.Automation.CYCLES),
        rule=game.rules.get(origin=110),
    )


@game_view
def story(visit: Visit, number: int) -> HttpResponse:
    game = visit.game
    cycle = get_object_or_404(game.cycles, number=number)
    if visit.player and (visit.posted("dismiss") or visit.is_looking):
        note_seen(visit.player, cycle)
    if visit.posted("dismiss"):
        return redirect(game)
    began, won = scores.span_of(cycle)
    length = (won.at if won else timezone.now()) - began.at
    during = game.entries.filter(
        number__range=(began.number, won.number if won else game.last_entry)
    )
    changes = during.filter(event__in=RULE_CHANGES)
    cases = game.cases.filter(pk__in=during.filter(event="case.filed").values("target_id"))
    day = game.calendar.workshop_day
    return visit.page(
        "cycles/story",
        cycle=cycle,
        began=began,
        won=won,
        length=span_in_words(length),
        workshop_days=length // day if day else None,
        change_count=changes.count(),
        changes=list(changes.reverse()[:MOST_TOLD])[::-1],
        case_count=cases.count(),
        cases=list(cases.order_by("-number")[:MOST_TOLD])[::-1],
        **_race(visit, cycle, began, won),
    )


def _race(visit: Visit, cycle: Cycle, began: Entry, won: Entry | None) -> dict[str, Any]:
    victory = Victory.objects.filter(cycle=cycle).select_related("tracker").first()
    if not victory or not victory.tracker:
        return {}
    citizens, leads = visit.game.citizens.in_bulk(), victory.leads[-MOST_TOLD:]
    entries = visit.game.entries.filter(number__in=[number for number, _, _ in leads])
    times = dict(entries.values_list("number", "at"))
    final = {citizens[pk]: value for pk, value in victory.scores}
    return {
        "board": scoreboard(victory.tracker, final, visit.citizen, began, won),
        "lead_count": len(victory.leads),
        "leads": [(times[number], citizens[pk], value) for number, pk, value in leads],
    }
