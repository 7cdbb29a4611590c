"""The page where the proof editor stands alone."""

from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games import access
from validity.display.editor import Editor
from validity.display.feedback import review_response
from validity.logic import exercises
from validity.logic.rules import System
from validity.logic.rules import system as system_of

EXAMPLE = """\
1 (1) P -> Q A
2 (2) Q -> R A
3 (3) P A
1,3 (4) Q 1,3 MPP
1,2,3 (5) R 2,4 MPP
1,2 (6) P -> R 3,5 CP"""


class OptionsForm(forms.Form):
    game = forms.TypedChoiceField(
        label="Rules",
        choices=[("", "All of Lemmon’s"), *((game, f"Game {game}") for game in range(1, 9))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    annotations = forms.ChoiceField(
        label="What each line rests on",
        choices=[("filled", "Fill it in for me"), ("typed", "Check it as I type it")],
        required=False,
    )
    loose = forms.BooleanField(
        label="Loose discharge: RAA, vE and EE may discharge an unused assumption", required=False
    )
    exercise = forms.BooleanField(required=False)

    @property
    def system(self) -> System:
        chosen = self.cleaned_data
        return (
            exercises.SYSTEM if chosen["exercise"] else system_of(chosen["game"], chosen["loose"])
        )


@require_safe
def proof_page(request: HttpRequest) -> HttpResponse:
    context = {
        "editor": Editor("", system_of(), True, reverse("validity:review_proof"), ""),
        "options": OptionsForm(label_suffix=""),
        "example": urlencode({"proof": EXAMPLE, "sequent": "P -> Q, Q -> R |- P -> R"}),
        "closed": access.why_unaided(request.user),
    }
    return render(request, "validity/editor/page.html", context)


@csrf_exempt  # It reads and writes nothing of anyone's.
@require_POST
def review_proof(request: HttpRequest) -> HttpResponse:
    form = OptionsForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    return review_response(
        request.POST.get("proof", ""),
        form.system,
        steps=True,
        foreign=None,
        typed=form.cleaned_data["annotations"] == "typed",
    )
