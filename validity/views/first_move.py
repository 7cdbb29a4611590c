"""The front page's mat: one square is missing from an argument. It stores nothing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from validity.engine import basis
from validity.engine.actions import Added
from validity.engine.mat import Mat, Placement, Section
from validity.engine.squares import read_squares
from validity.logic.rules import system

MEANINGS = {"y": "The picnic is off", "x": "It rains", "z": "It is Sunday"}
_MAT = Mat(read_squares("x y y z"), (read_squares("x -> y"), read_squares("-> e")))


def _follows(letter: str) -> bool:
    """Whether the referee accepts this square as the rule's other premiss."""
    mat = _MAT.place(Placement(read_squares(letter)[0], Section.NECESSARY))
    proof = f"1 (1) x -> y A\n2 (2) {letter} A\n1,2 (3) y 1,2 MPP"
    return basis.judge(proof, mat, Added.NONE, system(1)).sustained


@require_safe
def first_move(request: HttpRequest) -> HttpResponse:
    if (letter := request.GET.get("square", "x")) not in MEANINGS:
        raise Http404("That square is not on the mat.")
    context = {"laid": letter, "meaning": MEANINGS[letter], "follows": _follows(letter)}
    return render(request, "validity/first_move.html", context)
