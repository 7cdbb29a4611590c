from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator

from games.actions import people
from games.engine.refusals import Refusal
from games.forms import ProfileForm, SignUpForm
from games.lib import form_tokens
from games.limits import hash_queue, quotas, throttles
from games.models import Person


@method_decorator(hash_queue.hashes_passwords, name="dispatch")
class SignIn(LoginView):
    template_name = "games/accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        allowances = throttles.password_allowances(request, request.POST.get("username", ""))
        throttles.before_password(allowances)
        form = self.get_form()
        if form.is_valid():
            return self.form_valid(form)
        throttles.note_wrong_password(allowances)
        return self.form_invalid(form)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        quotas.spend(quotas.SESSIONS, form.get_user())
        visitor = self.request.user
        if isinstance(visitor, Person):
            people.adopt(form.get_user(), visitor)
        response = super().form_valid(form)
        return throttles.remember_browser(self.request, response, form.get_user().get_username())

    def get_default_redirect_url(self) -> str:
        teaches = getattr(self.request.user, "is_instructor", False)
        return reverse("courses" if teaches else "my_games")


@hash_queue.hashes_passwords
def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest who signs up stays the same person, and keeps their seats."""
    guest = Person.objects.filter(pk=request.user.pk or 0).first()
    if guest and not guest.is_guest:
        return redirect("account")
    form = SignUpForm(request.POST or None, instance=guest)
    if form.is_valid():
        try:
            if guest is None:
                quotas.spend(quotas.PEOPLE, None)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            person = form.save()
            login(request, person)
            return throttles.remember_browser(request, redirect("my_games"), person.get_username())
    return render(request, "games/accounts/sign_up.html", {"form": form})


@hash_queue.hashes_passwords
@login_required
def account(request: HttpRequest) -> HttpResponse:
    person = Person.objects.get(pk=request.user.pk or 0)
    if person.is_guest:
        return redirect("sign_up")
    new_password = "old_password" in request.POST
    profile = ProfileForm(None if new_password else request.POST or None, instance=person)
    password = PasswordChangeForm(person, request.POST if new_password else None)
    password.fields["old_password"].widget.attrs.pop("autofocus")
    form = password if new_password else profile
    if new_password:
        allowances = throttles.password_allowances(request, person.get_username())
        throttles.before_password(allowances)
        if password.has_error("old_password"):
            throttles.note_wrong_password(allowances)
    if form.is_valid():
        saved = form.save(commit=False)
        form_tokens.claim()
        saved.save()
        update_session_auth_hash(request, saved)
        messages.success(request, "Saved.")
        return redirect("account")
    return render(
        request, "games/accounts/account.html", {"profile": profile, "password": password}
    )
