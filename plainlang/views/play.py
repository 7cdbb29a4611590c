from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.engine.refusals import Refusal
from games.forms import NameForm
from games.lib.form_tokens import new_token
from games.views.common import person_called
from plainlang import access, shelf
from plainlang.actions import dealing


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    """Open a table or start a solitaire, on the match named or a random one."""
    key, solo = request.POST.get("match", ""), "solo" in request.POST
    if key and not ((entry := shelf.entry(key)) and access.may_pick(request.user, entry)):
        raise Http404("There is no such match. Its author may have deleted it.")
    form = NameForm(request.POST)
    if form.is_valid():
        try:
            person = person_called(request, form.cleaned_data["name"])
            return redirect((dealing.start_solitaire if solo else dealing.open_table)(person, key))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "key": key, "solo": solo, "token": new_token()}
    return render(request, "plainlang/play.html", context)
