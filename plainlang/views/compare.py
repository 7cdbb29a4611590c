"""The page where anyone draws one statement, or compares two."""

from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.refusals import Refusal
from games.views.common import form_page, public_link
from plainlang.logic.form import read_norm
from plainlang.logic.statements import LETTERS, Statement
from plainlang.views.statements import SentencesForm

MAX_LINK = 4000
"""Well inside the 8 kB request line that common proxies allow."""

EXAMPLE = {
    "first": "IF (a AND b) OR c, THEN d",
    "second": "IF a AND (b OR c), THEN d",
    "a": "the visitor is a member",
    "b": "the visitor has booked",
    "c": "the visitor is a student",
    "d": "the visitor may use the reading room",
}


class CompareForm(SentencesForm):
    first = forms.CharField(label="First statement", required=False, strip=False)
    second = forms.CharField(label="Second statement", required=False, strip=False)
    statements: list[Statement]

    def clean(self) -> None:
        self.statements = []
        for name in ("first", "second"):
            text = self.cleaned_data.get(name, "")
            try:
                if text.strip():
                    self.statements.append(read_norm(text, self.sentences or None))
            except Refusal as refusal:
                self.add_error(name, str(refusal))
        if not self.statements and not self.errors:
            raise forms.ValidationError("Write a statement first.")


@form_page
def compare(request: HttpRequest) -> HttpResponse:
    """The form is posted, since it may be too long for an address. If it is not, it becomes one."""
    form = CompareForm(request.POST or request.GET or None)
    context = {
        "form": form,
        "sentence_fields": [form[letter] for letter in LETTERS],
        "sentences": {letter: text for letter in LETTERS if (text := form[letter].value())},
        "example": urlencode(EXAMPLE),
    }
    if form.is_valid():
        query = urlencode({name: text for name, text in form.cleaned_data.items() if text})
        path = f"{request.path}?{query}"
        context["statements"] = form.statements
        if len(path) <= MAX_LINK:
            if request.method == "POST":
                return redirect(path)
            context["link"] = public_link(request, path)
    return render(request, "plainlang/statements/compare.html", context)
