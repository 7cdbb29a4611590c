"""Telling an instructor what became of a change: that it was made, or why it was refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.actions.grades import AlreadyDone
from games.courses import course_log
from games.engine.refusals import Refusal
from games.lib.form_tokens import read_token
from games.models import Course, Intervention


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Say on the next page that a change was made, or why it was refused."""
    try:
        with suppress(AlreadyDone):
            yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


def logged(
    request: HttpRequest, form: BaseForm, action: Callable[..., None], page: str
) -> HttpResponse | None:
    """Give an action its instructor and token, and go to a page that shows what it changed. With
    no response, the form says what is wrong."""
    with refusals_on(form):
        token = read_token(request.POST)
        with suppress(AlreadyDone):
            action(instructor=request.user, token=token)
        return redirect(f"{page}?done={token}")
    return None


def just_done(request: HttpRequest, course: Course) -> Intervention | None:
    """The change that the instructor was redirected from, which `done` names by its token."""
    token = request.GET.get("done", "")
    if not token.isalnum():
        return None
    return course_log.interventions_in(course).filter(token=token).first()
