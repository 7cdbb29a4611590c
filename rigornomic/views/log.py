from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rigornomic.forms.log import LogFilter
from rigornomic.law import entities
from rigornomic.models.log import Entry
from rigornomic.models.rulings import nullifications
from rigornomic.views.common import Visit, game_view

PAGE_SIZE = 30


@dataclass(frozen=True)
class Stretch:
    """A page of the log, newest first. Found by entry number, so the last is as quick as the
    first."""

    entries: list[Entry]
    has_newer: bool
    has_older: bool

    @classmethod
    def of(cls, log: QuerySet[Entry], before: int | None, after: int | None) -> "Stretch":
        log = log.select_related("revision")
        if after is not None:
            found = list(log.filter(number__gt=after)[: PAGE_SIZE + 1])
            return cls(found[:PAGE_SIZE][::-1], len(found) > PAGE_SIZE, after > 0)
        if before is not None:
            log = log.filter(number__lt=before)
        found = list(log.reverse()[: PAGE_SIZE + 1])
        return cls(found[:PAGE_SIZE], before is not None, len(found) > PAGE_SIZE)


@game_view
def log(visit: Visit) -> HttpResponse:
    form = LogFilter(visit.game, visit.request.GET)
    entries = form.entries()
    asked = form.cleaned_data
    target = asked.get("target") and entities.find(
        visit.game, asked.get("kind", ""), asked["target"]
    )
    return visit.page(
        "log/list",
        form=form,
        target=target,
        filtered=form.errors or any(asked[name] for name in ("citizen", "rule", "kind")),
        stretch=Stretch.of(entries, asked.get("before"), asked.get("after")),
    )


@game_view
def entry(visit: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(visit.game.entries.select_related("revision", "rule"), number=number)
    nullified_by = nullifications(visit.game).filter(details__entry=number)
    return visit.page("log/entry", entry=found, nullified_by=nullified_by)


@game_view
def entity(visit: Visit, kind: str, entity_id: int) -> HttpResponse:
    """An address that outlasts a renumbering, and costs the page that links to it no query."""
    found = entities.find(visit.game, kind, entity_id)
    if found is None:
        raise Http404("This is no longer in the game. The log still has its history.")
    return redirect(found)
