"""The drafting workbench. Nothing is stored: the page sends its work with each request."""

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.engine.refusals import Refusal
from games.lib.browser_drafts import version_of
from games.views.common import form_page
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import MAX_AMBIGUOUS, MAX_OTHER_READINGS
from plainlang.engine.quotations import quote
from plainlang.forms.matches import fields_of
from plainlang.logic.ambiguities import ambiguities
from plainlang.logic.writing import to_notation
from plainlang.templatetags.workbench import read_terms
from plainlang.views.editor import begin
from plainlang.workbench.enquiry import enquire, kept_by, redrafted
from plainlang.workbench.screens import screen
from plainlang.workbench.steps import act
from plainlang.workbench.work import read_work


@require_safe
@never_cache
def workbench(request: HttpRequest) -> HttpResponse:
    access.require_aid(request.user)
    return render(request, "plainlang/workbench/page.html")


@require_POST
def step(request: HttpRequest) -> JsonResponse:
    signed = request.POST.get("terms")
    try:
        terms = read_terms(signed) if signed else None
    except BadSignature:
        return JsonResponse({"problem": "This page is out of date. Reload it."}, status=400)
    if reason := access.why_unaided(request.user, terms.subject if terms else ""):
        return JsonResponse({"problem": reason}, status=403)
    try:
        work = read_work(request.POST.get("work", ""), terms)
    except Refusal as refusal:
        return JsonResponse({"problem": str(refusal), "unreadable": True}, status=400)
    why = ""
    try:
        work = act(work, request.POST.get("action", ""))
    except Refusal as refusal:
        why = str(refusal)
    html = render_to_string("plainlang/workbench/screen.html", screen(work) | {"refusal": why})
    readings = "\n".join(map(to_notation, kept_by(work)))
    return JsonResponse({"html": html, "work": work.written(), "readings": readings})


@form_page
@never_cache
def open_match(request: HttpRequest) -> HttpResponse:
    """The work opens in the match editor, with the reading that was redrafted as its norm."""
    access.require_aid(request.user)
    try:
        work = read_work(request.POST.get("readings_state", ""), None)
    except Refusal:
        return redirect("plainlang:workbench")
    enquiry, provision = enquire(work), work.marking.provision
    if (norm := redrafted(work, enquiry)) is None:
        return redirect("plainlang:workbench")
    kept, found = ([t for t in trees if t != norm] for trees in (kept_by(work), enquiry.all))
    places = []
    if enquiry.readings and enquiry.draft:
        causes = (span for each in ambiguities(enquiry.readings) for span in each.spans)
        places = [span for span in enquiry.draft.in_prose(causes) if span[0] < span[1]]
    ambiguous = tuple(quote(provision, *span) for span in places[:MAX_AMBIGUOUS])
    match = Match("", work.marking.sentences, norm, ambiguous=ambiguous)
    initial = fields_of(match.with_readings((kept or found)[:MAX_OTHER_READINGS]))
    initial["provision"] = provision
    return begin(request, initial, f"workbench:{version_of(initial)}")
