from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.engine.refusals import Refusal
from games.lib.form_tokens import read_token
from games.models import Person
from games.views.common import person_called
from rigornomic.actions import tutorials


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    try:
        token, learner = read_token(request.POST), request.user
        if not isinstance(learner, Person):
            learner = person_called(request, "Guest")
        return redirect(tutorials.start(learner, token, afresh="afresh" in request.POST))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("rigornomic:games")
