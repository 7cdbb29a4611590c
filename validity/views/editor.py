"""The page where the proof editor stands alone."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games import access
from validity.display.editor import Editor
from validity.display.feedback import review_json, split_json
from validity.display.proofs import copies
from validity.logic.books import BOOKS, LEMMON, book_named
from validity.logic.fitch.rules import FitchRule
from validity.logic.rules import System
from validity.logic.rules import system as system_of
from validity.logic.textbook import Textbook
from validity.models import games_in
from validity.textbooks import book_for

_EXAMPLE_SEQUENT = "P -> Q, Q -> R |- P -> R"


class OptionsForm(forms.Form):
    textbook = forms.ChoiceField(
        choices=[(slug, slug) for slug in BOOKS], required=False, widget=forms.HiddenInput
    )
    game = forms.TypedChoiceField(
        label="Rules",
        choices=[("", "The textbook’s own")],
        coerce=int,
        empty_value=None,
        required=False,
    )
    derived = forms.BooleanField(required=False)
    annotations = forms.ChoiceField(
        label="What each line rests on",
        choices=[("filled", "Fill it in for me"), ("typed", "Check it as I type it")],
        required=False,
    )
    loose = forms.BooleanField(
        label="Loose discharge: RAA, vE and EE may discharge an unused assumption", required=False
    )
    exercise = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        game: Any = self.fields["game"]
        book = BOOKS.get(self.data.get("textbook", ""), LEMMON)
        game.choices = [*game.choices, *games_in(book).items()]

    @property
    def book(self) -> Textbook:
        return book_named(self.cleaned_data["textbook"])

    @property
    def system(self) -> System:
        chosen, book = self.cleaned_data, self.book
        if chosen["exercise"] or (book.derived_rules() and not chosen["game"]):
            derived = chosen["derived"] and book.derived_rules()
            return book.exercise_system("derived" if derived else "")
        return system_of(chosen["game"], chosen["loose"] or book.loose)


@require_safe
def proof_page(request: HttpRequest) -> HttpResponse:
    """The query names a book only for a shared proof, since a fragment never reaches the server."""
    own = book_for(request)
    book = BOOKS.get(request.GET.get("textbook", own.slug))
    if book is None:
        raise Http404("This proof is in a textbook that this site does not have.")
    # It has every rule's key, and each review says which to show.
    every = replace(system_of(), own_rules=frozenset(FitchRule))
    editor = Editor("", every, True, reverse("validity:review_proof"), "", book=book)
    example = {
        "textbook": book.slug,
        "proof": editor.layout.example,
        "sequent": book.show_sequent(book.read_sequent(_EXAMPLE_SEQUENT)),
    }
    context = {
        "editor": editor,
        "shared": "textbook" in request.GET,
        "first_book": LEMMON.slug,
        "options": OptionsForm(label_suffix="", initial={"textbook": book.slug}),
        "example": urlencode(example),
        "sequent": sequent_to_type(book),
        "closed": access.why_unaided(request.user),
    }
    return render(request, "validity/editor/page.html", context)


def sequent_to_type(book: Textbook) -> str:
    return "P -> Q, {0}Q |- {0}P".format(book.glyphs.get("-", "-"))


@csrf_exempt  # It reads and writes nothing of anyone's.
@require_POST
def review_proof(request: HttpRequest) -> HttpResponse:
    form = OptionsForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    review = review_json(
        request.POST.get("proof", ""),
        form.system,
        steps=True,
        foreign=None,
        typed=form.cleaned_data["annotations"] == "typed",
        book=form.book,
    )
    return JsonResponse(review)


@csrf_exempt
@require_POST
def lay_out_proof(request: HttpRequest) -> HttpResponse:
    """For pasting and copying. No step is looked at, so any editor may ask."""
    form = OptionsForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    text = request.POST.get("proof", "")
    return JsonResponse(split_json(text, form.book) | copies(text, form.book))
