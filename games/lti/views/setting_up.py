"""What a platform's staff do once: make or link a course, and connect an account."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.refusals import Illegal, Refusal
from games.forms import number_in
from games.forms.courses import CourseForm
from games.limits import hash_queue, throttles
from games.lti.actions import staff
from games.lti.launches import BadLaunch
from games.lti.models import Account, Member
from games.lti.views.launching import explains, remember, resumed
from games.play.textbooks import textbook_of
from games.views.common import form_page
from games.views.courses.feedback import refusals_on


def _own_account(request: HttpRequest, member: Member) -> Account:
    account = staff.account_of(member)
    if member.role not in staff.ROLES or not account or account.person_id != request.user.pk:
        raise BadLaunch("This page is for a course's staff.", status=403)
    return account


@form_page
@explains
def set_up(request: HttpRequest, ticket: str) -> HttpResponse:
    member = resumed(request, ticket).member
    context, person = member.context, _own_account(request, member).person
    if context.course_id or member.role != Member.Role.INSTRUCTOR:
        return redirect("lti:arrive", ticket)
    own = person.taught_courses.filter(archived=False).order_by("-pk")
    making = request.method == "POST" and "course" not in request.POST
    initial = {"name": str(context)[:100], "textbook": textbook_of(request)}
    form = CourseForm(request.POST if making else None, initial=initial)
    if form.is_valid() or "course" in request.POST:
        try:
            if making:
                staff.make_course(context, person, **form.cleaned_data)
            elif course := own.filter(pk=number_in(request.POST, "course")).first():
                staff.link(context, course)
            else:
                raise Illegal("That course is archived, or is not yours. Choose another.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"“{context}” is linked. Its students can come in now.")
        return redirect("lti:arrive", ticket)
    page = {"member": member, "form": form, "own": own, "ticket": ticket}
    return render(request, "lti/set_up.html", page)


@form_page
@hash_queue.hashes_passwords
@explains
def connect_account(request: HttpRequest) -> HttpResponse:
    """It always asks for the password. That a browser was signed in proves nothing."""
    arrival = resumed(request, request.GET.get("launch"))
    account = _own_account(request, arrival.member)
    if "disconnect" in request.POST and account.person.has_usable_password():
        staff.disconnect(account)
        logout(request)
        messages.success(request, "Disconnected. Open the link in your learning system again.")
        return redirect("home")
    form = AuthenticationForm(request, request.POST if request.method == "POST" else None)
    if form.is_bound:
        allowances = throttles.password_allowances(request, request.POST.get("username", ""))
        throttles.before_password(allowances)
        if not form.is_valid():
            throttles.note_wrong_password(allowances)
        else:
            owner = form.get_user()
            with refusals_on(form):
                staff.connect(account, owner)
                login(request, owner)
                remember(request, arrival.launch)
                messages.success(request, f"Connected. You now come in as “{owner.username}”.")
                response = redirect("lti:arrive", arrival.launch.ticket)
                return throttles.remember_browser(request, response, owner.get_username())
    page = {"member": arrival.member, "form": form, "ticket": arrival.launch.ticket}
    return render(request, "lti/connect_account.html", page)
