"""The courses that someone teaches or assists in, and each course's settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.actions import courses as actions
from games.forms.courses import CourseForm, CourseOptionsForm
from games.forms.sections import AssistantForm
from games.models import Course, Invitation
from games.play.textbooks import textbook_of
from games.views.common import form_page, public_link
from games.views.courses.common import for_instructors
from games.views.courses.feedback import reporting


def _invitations(request: HttpRequest, **whose: object) -> list[tuple[Invitation, str]]:
    usable = Invitation.usable().filter(**whose).select_related("section").order_by("-pk")
    return [(each, public_link(request, each.get_absolute_url())) for each in usable]


@never_cache
@require_safe
@login_required
def courses(request: HttpRequest) -> HttpResponse:
    person = access.require_any_staff(request.user)
    size = Count("students", filter=Q(students__dropped=False))
    posts = person.assisting.select_related("course", "section")
    context = {
        "courses": person.taught_courses.annotate(size=size).order_by("archived", "-pk"),
        "posts": posts.order_by("course__archived", "-course_id", "section__name"),
        "invitations": _invitations(request, sender=person, course=None),
    }
    return render(request, "games/courses/list.html", context)


@form_page
@login_required
def new_course(request: HttpRequest) -> HttpResponse:
    instructor = access.require_any_instructor(request.user)
    initial = {"textbook": textbook_of(request)}
    form = CourseForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        return redirect("students", actions.create(instructor, **form.cleaned_data).pk)
    return render(request, "games/courses/new.html", {"form": form})


@form_page
@for_instructors
def course_settings(request: HttpRequest, course: Course) -> HttpResponse:
    initial = model_to_dict(course, fields=list(CourseOptionsForm.base_fields))
    form = CourseOptionsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with reporting(request, "Saved."):
            actions.set_options(course, form.cleaned_data)
        return redirect("course_settings", course.pk)
    context = {
        "course": course,
        "form": form,
        "instructors": course.instructors.order_by("name"),
        "invitations": _invitations(request, course=course, for_assistant=False),
        "assistants": course.assistants.select_related("person", "section").order_by("pk"),
        "assistant_invitations": _invitations(request, course=course, for_assistant=True),
        "assistant_form": AssistantForm(course),
    }
    return render(request, "games/courses/settings.html", context)


@require_POST
@for_instructors
def renew_class_code(request: HttpRequest, course: Course) -> HttpResponse:
    with reporting(request, "The class code is new. Those who have signed in stay signed in."):
        actions.renew_code(course)
    return redirect("course_settings", course.pk)


@require_POST
@for_instructors
def archive(request: HttpRequest, course: Course, archived: bool) -> HttpResponse:
    with reporting(request, "The course is archived." if archived else "The course is back."):
        actions.set_archived(course, archived)
    return redirect("course_settings", course.pk)


@require_POST
@for_instructors
def remove_instructor(request: HttpRequest, course: Course, person_id: int) -> HttpResponse:
    person = get_object_or_404(course.instructors, pk=person_id)
    with reporting(request, f"{person.name} no longer teaches {course.name}."):
        actions.remove_instructor(course, person)
    if access.teaches(request.user, course.pk):
        return redirect("course_settings", course.pk)
    return redirect("courses")


@require_POST
@for_instructors
def remove_assistant(request: HttpRequest, course: Course, assistant_id: int) -> HttpResponse:
    assistant = get_object_or_404(course.assistants, pk=assistant_id)
    actions.remove_assistant(assistant)
    what = assistant.section or "the whole class"
    messages.success(request, f"{assistant.person.name} no longer assists with {what}.")
    return redirect("course_settings", course.pk)
