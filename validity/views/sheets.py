"""VALIDITY's part of the print kit."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from validity.display.rule_reference import REFERENCE, Entry
from validity.engine.sets import GAMES, drawn
from validity.engine.squares import BAGS, in_order
from validity.logic.rules import system

ROWS_ON_A_MAT = 6


@require_safe
def squares(request: HttpRequest) -> HttpResponse:
    bags = {colour: in_order(bag) for colour, bag in BAGS.items()}
    context = {"bags": bags, "count": sum(map(len, bags.values()))}
    return render(request, "validity/print/squares.html", context)


@require_safe
def mat(request: HttpRequest) -> HttpResponse:
    return render(request, "validity/print/mat.html", {"rows": range(ROWS_ON_A_MAT)})


@require_safe
def rule_card(request: HttpRequest) -> HttpResponse:
    context = {
        "deals": {game: drawn(game) for game in GAMES},
        "rules": [_on_the_card(entry) for entry in REFERENCE],
    }
    return render(request, "validity/print/rule_card.html", context)


def _on_the_card(entry: Entry) -> tuple[Entry, str, list[int]]:
    # A line can break after a hyphen, which would part a negation from its letter.
    use = entry.use.replace("-", "−")
    return entry, use, [game for game in GAMES if entry.rule in system(game).rules]
