"""Writing, importing, changing and deleting a match."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.refusals import Refusal
from games.lib import form_tokens
from games.lib.browser_drafts import takes_drafts, version_of
from games.lib.form_tokens import new_token, read_token
from games.models import Person
from games.views.common import form_page, person_called
from plainlang import access, shelf
from plainlang.actions import matches
from plainlang.engine.checks import check
from plainlang.engine.lettering import in_order
from plainlang.engine.matches import Match
from plainlang.forms.matches import ImportForm, MatchForm, NormForm, ProvisionForm, fields_of
from plainlang.logic.splitting import split
from plainlang.views.library import find_match, find_revealed


def _find_own(request: HttpRequest, key: str) -> tuple[shelf.Entry, Match]:
    entry, match = find_match(request, key)
    if entry.accepted:
        raise PermissionDenied("This copy is on a class's shelf, and stays as it was handed in.")
    if not access.may_edit(request.user, entry):
        raise PermissionDenied("Only its author can change or delete a match.")
    return entry, match


def _page(
    request: HttpRequest, form: MatchForm, key: str = "", status: int = 200, **context: str
) -> HttpResponse:
    """A form that is sent back keeps the `version` that it began from, and its browser's draft."""
    address = reverse("plainlang:edit_match", args=[key]) if key else reverse("plainlang:new_match")
    shown = {
        "form": form,
        "key": key,
        "action": address,
        "draft_of": request.POST.get("draft_of", address),
        "version": request.POST.get("version", ""),
        "token": new_token(),
    }
    return render(request, "plainlang/matches/editor.html", shown | context, status=status)


def begin(request: HttpRequest, initial: dict[str, str], source: str) -> HttpResponse:
    """A match that is not saved yet. Its version is the `source` that it started from."""
    form = MatchForm(initial=initial, author=request.user)
    return _page(request, form, source=source, version=source)


def _store(request: HttpRequest, form: MatchForm, match: Match, key: str) -> str:
    form_tokens.claim()
    provision, audience = form.cleaned_data["provision"], form.cleaned_data["visibility"]
    seen = request.POST.get("instead") or request.POST.get("version")
    if key and matches.revise(key, match, provision, audience, seen):
        return key
    token = read_token(request.POST)
    author = request.user
    if not isinstance(author, Person):
        author = person_called(request, form.cleaned_data["name"])
    return matches.create(author, match, provision, audience, token).key


def _save(request: HttpRequest, key: str = "") -> HttpResponse:
    form = MatchForm(request.POST, author=request.user)
    if not form.is_valid():
        return _page(request, form, key)
    try:
        match, changed = in_order(form.match())
        key = _store(request, form, match, key)
    except matches.Overtaken as overtaken:
        return _page(request, form, key, 409, overtaken=overtaken.version)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _page(request, form, key)
    messages.success(request, "The match is saved.")
    if changed:
        moves = ", ".join(f"{old} is now {new}" for old, new in changed.items())
        reminder = " Check any letters in your note." if match.note else ""
        messages.info(request, f"Sentences are lettered in the norm's order: {moves}.{reminder}")
    return redirect("plainlang:match", key)


@form_page
@takes_drafts
def new_match(request: HttpRequest) -> HttpResponse:
    return _save(request) if request.method == "POST" else begin(request, {}, "new")


@require_safe
@never_cache
def copy_match(request: HttpRequest, key: str) -> HttpResponse:
    initial = fields_of(find_revealed(request, key)) | {"provision": shelf.provision(key)}
    return begin(request, initial, f"copy:{key}")


@form_page
@takes_drafts
def edit_match(request: HttpRequest, key: str) -> HttpResponse:
    try:
        entry, match = _find_own(request, key)
    except (Http404, PermissionDenied):
        if request.method != "POST":
            raise
        # It was deleted, or its author signed out, while the editor was open.
        form = MatchForm(request.POST, author=request.user)
        form.add_error(None, "You cannot change that match. Save again to keep this as a new one.")
        return _page(request, form, status=403)
    if request.method == "POST":
        return _save(request, key)
    provision = shelf.provision(key)
    initial = fields_of(match) | {"provision": provision, "visibility": str(entry.audience)}
    form = MatchForm(initial=initial, author=request.user)
    version = matches.version(match, provision, entry.audience)
    return _page(request, form, key, source=f"edit:{key}", version=version)


@form_page
def delete_match(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST" and shelf.entry(key) is None:
        return redirect("plainlang:matches")
    entry, _ = _find_own(request, key)
    if request.method != "POST":
        return render(request, "plainlang/matches/delete.html", {"entry": entry})
    matches.delete(key)
    messages.success(request, f"“{entry.title}” is deleted.")
    return redirect("plainlang:matches")


@form_page
@never_cache
def import_match(request: HttpRequest) -> HttpResponse:
    """Nothing is stored: the file opens in the editor."""
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        return render(request, "plainlang/matches/import.html", {"form": form})
    initial = fields_of(form.cleaned_data["match"])
    if provision := form.cleaned_data["match"].provision:
        initial["provision"] = provision
    return begin(request, initial, f"import:{version_of(initial)}")


@require_POST
def split_provision(request: HttpRequest) -> JsonResponse:
    """Its clauses, and the words that were left inside them though they may join two."""
    form = ProvisionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"problem": form.errors["provision"][0]})
    marking = split(text := form.cleaned_data["provision"])
    return JsonResponse(
        {
            "clauses": [[each.text, text[each.start : each.end]] for each in marking.passages],
            "doubts": [marking.around(doubt) for doubt in marking.open_doubts],
        }
    )


@require_POST
def check_match(request: HttpRequest) -> HttpResponse:
    form = NormForm(request.POST)
    findings = check(form.cleaned_data["norm"], form.sentences) if form.is_valid() else None
    return render(request, "plainlang/matches/checks.html", {"form": form, "findings": findings})
