"""Choosing what a platform's link leads to, and the pages for a link that leads nowhere."""

from urllib.parse import urlsplit

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import access
from games.lti import deep_links
from games.lti.views import frames
from games.models import Course
from games.views.common import public_link
from games.views.courses.common import for_staff


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def place(request: HttpRequest, staff: access.Staff) -> HttpResponse:
    course, wanted = staff.course, deep_links.asked_in(request)
    contexts = course.lti_contexts.select_related("deployment__platform")
    context = wanted and contexts.filter(pk=wanted.context_id).first()
    if not (wanted and context):
        return deep_links.cannot_place(request, "This request for a link has lapsed.", 410)
    offered = deep_links.targets(course) if wanted.takes_links else []
    asked = set() if "cancel" in request.POST else set(request.POST.getlist("target"))
    chosen = [target for target in offered if target.key in asked]
    error = ""
    if len(chosen) < len(asked):
        error = "Something that you chose is no longer in this course. Choose again."
    elif len(chosen) > 1 and not wanted.multiple:
        error = "Choose only one. The learning system takes one link here."
    elif request.method == "POST" and not chosen and "cancel" not in request.POST:
        error = "Choose what the link leads to, or cancel."
    page: dict[str, object] = {
        "course": course,
        "context": context,
        "wanted": wanted,
        "chosen": chosen,
    }
    if error or request.method != "POST":
        page |= {"offered": offered, "error": error}
        return render(request, "lti/place.html", page, status=422 if error else 200)

    launch_url = public_link(request, reverse("lti:launch"))
    jwt = deep_links.response(context, wanted, chosen, launch_url)
    page |= {"jwt": jwt, "framed": frames.hand_back(request, wanted.return_url, jwt)}
    # Any host, since browsers hold the platform's own redirects to this policy too.
    sends_to = {"form-action": [f"{urlsplit(wanted.return_url).scheme}:"]}
    answer = render(request, "lti/placed.html", page)
    csp_replace(sends_to)(lambda _: answer)(request)
    return answer


@never_cache
@require_safe
def dead_end(request: HttpRequest, course_id: int, early: bool) -> HttpResponse:
    course = get_object_or_404(Course, pk=course_id)
    staff = access.staff_of(request.user, course)
    if staff is None:
        access.require_student(request.user, course_id)
    return render(request, "lti/dead_end.html", {"course": course, "staff": staff, "early": early})
