"""Finding a match, and reading its answer once that is allowed."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms import NameForm
from games.lib.form_tokens import new_token
from games.models import Person
from games.views.downloads import download
from games.views.paging import page_of
from plainlang import access, shelf
from plainlang.display.provisions import marked_provision, named_readings
from plainlang.engine.checks import check
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import write_match


def find_match(request: HttpRequest, key: str) -> tuple[shelf.Entry, Match]:
    entry = shelf.entry(key)
    if entry and access.may_pick(request.user, entry) and (match := shelf.find(key)):
        return entry, match
    raise Http404("There is no such match. Its author may have deleted it, or made it private.")


def find_revealed(request: HttpRequest, key: str) -> Match:
    entry, match = find_match(request, key)
    if access.is_sealed(request.user.pk, key):
        raise PermissionDenied(access.SEALED)
    if not access.may_see_norm(request.user, entry):
        raise PermissionDenied(
            access.why_set(request.user.pk, key)
            or "This would give the norm away. Finish playing the match first."
        )
    return match


@require_safe
def matches(request: HttpRequest) -> HttpResponse:
    person = request.user if isinstance(request.user, Person) else None
    entries = shelf.entries(person)
    own = [entry for entry in entries if access.may_edit(request.user, entry)]
    mine = "mine" in request.GET
    context = {
        "page": page_of(request, own if mine else entries, 80),
        "mine": mine,
        "own": {entry.key for entry in own},
        "seen": access.seen_keys(person) if person else set(),
    }
    return render(request, "plainlang/matches/library.html", context)


@require_safe
@never_cache
def match(request: HttpRequest, key: str) -> HttpResponse:
    entry, found = find_match(request, key)
    context = {
        "entry": entry,
        "sentences": found.sentences,
        "name_form": NameForm(initial={"name": getattr(request.user, "name", "")}),
        "token": new_token(),
        "may_print_answers": access.may_print_answers(request.user, entry),
        "why_set": access.why_set(request.user.pk, key),
    }
    # The template is never handed what this visitor may not see.
    if access.may_see_norm(request.user, entry):
        context |= {
            "revealed": found,
            "provision": marked_provision(found.provision, found.ambiguous),
            "readings": named_readings(found),
        }
    if access.may_edit(request.user, entry):
        context |= {"editable": True, "findings": check(found.norm, found.sentences)}
    return render(request, "plainlang/matches/match.html", context)


@require_safe
@never_cache
def export_match(request: HttpRequest, key: str) -> HttpResponse:
    found = find_revealed(request, key)
    name = f"{slugify(found.title) or 'match'}.txt"
    return download(write_match(found), name)
