"""The proof editor: what it is drawn from, and the page where it stands alone."""

import json
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games import access
from validity.display.rule_reference import Entry, reference
from validity.logic import exercises
from validity.logic.rules import Rule, System
from validity.logic.rules import system as system_of
from validity.views.feedback import columns_of, review_response

EXAMPLE = """\
1 (1) P -> Q A
2 (2) Q -> R A
3 (3) P A
1,3 (4) Q 1,3 MPP
1,2,3 (5) R 2,4 MPP
1,2 (6) P -> R 3,5 CP"""


class Key(NamedTuple):
    symbol: str
    name: str
    needs: Rule = Rule.A


# A premiss may use any light blue square, even in a game that has no rule for it.
_KEYS = (
    Key("-", "not"),
    Key(" & ", "and"),
    Key(" v ", "or"),
    Key(" → ", "if then"),
    Key(" ↔ ", "if and only if"),
    Key("(", "open bracket"),
    Key(")", "close bracket"),
    Key("Λ", "all", Rule.UE),
    Key("V", "some", Rule.UE),
    Key("=", "equals", Rule.UE),
)
MAT_LETTERS = "xyzw"
_QUANTIFIED_LETTERS = "FGHxyzabcmn"


@dataclass(frozen=True, slots=True)
class Editor:
    """What `validity/editor/editor.html` is drawn from."""

    text: str
    system: System
    steps: bool
    review_url: str
    draft_key: str
    """What the browser keeps a draft under. Empty where the page's address holds the proof."""
    letters: str = "PQRST"
    """The propositional letters on the keypad."""

    @property
    def columns(self) -> str:
        return json.dumps(columns_of(self.text))

    @property
    def keys(self) -> list[Key]:
        return [key for key in _KEYS if key.needs in self.system.rules]

    @property
    def letter_keys(self) -> list[str]:
        quantified = _QUANTIFIED_LETTERS if Rule.UE in self.system.rules else ""
        return list(dict.fromkeys(self.letters + quantified))

    @property
    def reference(self) -> list[Entry]:
        return reference(self.system)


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
