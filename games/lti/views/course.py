"""A course's page about its learning system, and fetching the class list from it."""

from datetime import datetime

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import access
from games.engine.refusals import Illegal, Refusal
from games.forms.rosters import MAX_SEALED, seal, unseal
from games.lib import form_tokens
from games.lti import roster
from games.lti.actions import class_list
from games.lti.connection import PlatformFailure
from games.lti.models import Member, Platform
from games.models import Course, Person
from games.play.course_parts import WayIn
from games.views.courses.common import for_instructors

_AGAIN = "Sync the list again."


def has_tab(course: Course, person: Person) -> bool:
    return course.lti_contexts.exists() and access.teaches(person, course.pk)


def way_in(course: Course) -> WayIn | None:
    if not course.lti_contexts.exists():
        return None
    how = "Students come in by a link that you place in your learning system, and need no code."
    return WayIn(how, "Sync your class list", reverse("lti:course", args=[course.pk]))


@for_instructors
@require_safe
def course_page(request: HttpRequest, course: Course) -> HttpResponse:
    return _page(request, course)


def _page(
    request: HttpRequest, course: Course, problem: str = "", status: int = 200
) -> HttpResponse:
    matched = Q(members__role=Member.Role.LEARNER, members__student__dropped=False)
    contexts = course.lti_contexts.select_related("deployment__platform").order_by("pk")
    contexts = contexts.annotate(matched=Count("members", filter=matched))
    if not (contexts or Platform.objects.exists()):
        raise Http404("This server is not connected to a learning system.")
    page = {
        "course": course,
        "contexts": contexts,
        "has_lists": any(each.members_url for each in contexts),
        "problem": problem,
    }
    return render(request, "lti/course.html", page, status=status)


@for_instructors
@require_POST
def unlink(request: HttpRequest, course: Course) -> HttpResponse:
    for context in course.lti_contexts.all():
        if str(context.pk) == request.POST.get("context"):
            class_list.unlink(course, context)
            messages.success(request, f"“{context}” is unlinked.")
            return redirect("lti:course", course.pk)
    return _page(request, course, "That course is no longer linked.", 409)


@for_instructors
@require_http_methods(["GET", "HEAD", "POST"])
def class_list_page(request: HttpRequest, course: Course) -> HttpResponse:
    if request.method != "POST":
        return redirect("lti:course", course.pk)
    try:
        if course.archived:
            raise Illegal("This course is archived, so its list cannot change.")
        fetched = _unseal(request, course) if "roster" in request.POST else _fetch(course)
        return _preview(request, course, fetched)
    except PlatformFailure as failure:
        return _page(request, course, f"Nothing was imported. {failure}", 424)
    except Refusal as refusal:
        return _page(request, course, f"Nothing was imported. {refusal}", 409)


def _fetch(course: Course) -> roster.Fetched:
    contexts = course.lti_contexts.exclude(members_url="").select_related("deployment__platform")
    if not contexts:
        raise Illegal("No learning system offers a class list for this course.")
    return roster.fetch(sorted(contexts, key=lambda context: context.pk))


def _seal(course: Course, fetched: roster.Fetched) -> str:
    fields = [fetched.at.isoformat(), fetched.context_ids, fetched.learners, fetched.left_out]
    if len(sealed := seal(course, "roster", fields)) > MAX_SEALED:
        raise Illegal("The learning system's list holds too much text.")
    return sealed


def _unseal(request: HttpRequest, course: Course) -> roster.Fetched:
    at, context_ids, rows, left_out = unseal(course, "roster", request.POST, _AGAIN)
    learners = [roster.Learner(*row) for row in rows]
    if "no_sections" in request.POST:
        learners = [row._replace(sections="") for row in learners]
    return roster.Fetched(datetime.fromisoformat(at), context_ids, learners, left_out)


def _preview(request: HttpRequest, course: Course, fetched: roster.Fetched) -> HttpResponse:
    if "confirm" in request.POST and "roster" in request.POST:
        drop = unseal(course, "missing", request.POST, _AGAIN) if "drop" in request.POST else []
        form_tokens.claim()
        try:
            done = class_list.sync(course, fetched, drop)
        except Refusal as refusal:
            messages.error(request, f"Nothing was imported. {refusal}")
        else:
            count = course.students.filter(dropped=False).count()
            messages.success(request, f"The list is imported. Students in the course: {count}.")
            return redirect("lti:course" if done.doubtful else "students", course.pk)
    plan = class_list.plan(course, fetched)
    page = {
        "course": course,
        "plan": plan,
        "fetched": fetched,
        "sealed": _seal(course, fetched),
        "missing": seal(course, "missing", [student.pk for student in plan.missing]),
        "has_sections": any(change.section for change in plan.changes),
        "unnamed": sum(not each[0].entry.name for each in plan.sure),
    }
    return render(request, "lti/roster_preview.html", page)
