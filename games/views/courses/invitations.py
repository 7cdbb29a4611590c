"""The one-time links that make instructors and assistants."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games import access
from games.actions import courses
from games.engine.refusals import Refusal
from games.forms import SignUpForm
from games.forms.sections import AssistantForm
from games.lib import form_tokens
from games.limits import hash_queue, throttles
from games.models import Course, Invitation, Person
from games.views.common import form_page
from games.views.courses.common import for_instructors
from games.views.courses.feedback import reporting

MADE = "The link is ready below. Send it to one person."


@require_POST
def invite_instructor(request: HttpRequest) -> HttpResponse:
    courses.invite(access.require_any_instructor(request.user))
    messages.success(request, MADE)
    return redirect("courses")


@require_POST
@for_instructors
def invite_co_instructor(request: HttpRequest, course: Course) -> HttpResponse:
    with reporting(request, MADE):
        courses.invite(access.require_any_instructor(request.user), course)
    return redirect("course_settings", course.pk)


@require_POST
@for_instructors
def invite_assistant(request: HttpRequest, course: Course) -> HttpResponse:
    form = AssistantForm(course, request.POST)
    if form.is_valid():
        sender = access.require_any_instructor(request.user)
        with reporting(request, MADE):
            courses.invite_assistant(sender, course, form.cleaned_data["section"])
    else:
        messages.error(request, "That section has been deleted. Choose another.")
    return redirect("course_settings", course.pk)


@require_POST
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    access.require_any_instructor(request.user)
    found = get_object_or_404(Invitation, pk=invitation_id)
    access.require_inviter(request.user, found)
    courses.withdraw(found)
    messages.success(request, "That link no longer works.")
    return redirect("course_settings", found.course_id) if found.course_id else redirect("courses")


@never_cache
@form_page
@hash_queue.hashes_passwords
@throttles.secret_link
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses it up, since mail programs open links to preview them."""
    person = Person.objects.filter(pk=request.user.pk or 0).first()
    found = Invitation.usable().filter(token=token).first()
    if found is None:
        if access.is_on_a_staff(request.user) and Invitation.objects.filter(token=token).exists():
            messages.info(request, "That invitation is used or out of date. You are signed in.")
            return redirect("courses")
        raise Http404(
            "This invitation is used, withdrawn or out of date. "
            "If you have made your account with it, sign in. If not, ask for another."
        )
    if person and _adds_nothing(found, person):
        messages.info(request, "You do not need that invitation, so it is still unused.")
        return redirect("courses")
    if person and person.is_student:
        # Whoever has a student's code can sign in as them, so that person must never teach.
        person = None
    posted = request.POST if request.method == "POST" else None
    form = SignUpForm(posted, instance=person) if person is None or person.is_guest else None
    if posted is not None and (form is None or form.is_valid()):
        account = form.save(commit=False) if form else person
        assert account
        form_tokens.claim()
        try:
            courses.accept(found, account)
        except Refusal as refusal:
            raise Http404(str(refusal)) from None
        login(request, account)
        response = redirect(found.course or "courses")
        return throttles.remember_browser(request, response, account.get_username())
    return render(request, "games/courses/invitation.html", {"invitation": found, "form": form})


def _adds_nothing(found: Invitation, person: Person) -> bool:
    if found.course is None:
        return person.is_instructor
    staff = access.staff_of(person, found.course)
    if staff is None:
        return False
    return staff.instructs or (found.for_assistant and staff.covers(found.section_id))
