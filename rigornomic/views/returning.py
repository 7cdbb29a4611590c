"""Getting back into a game from another device."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.limits import quotas, throttles
from rigornomic import access
from rigornomic.actions import preferences
from rigornomic.forms.preferences import AddressForm
from rigornomic.models.notices import Preferences
from rigornomic.notifications import mail


@never_cache
@throttles.secret_link
def return_link(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST signs in, since chat programs and mail scanners follow links."""
    own = Preferences.objects.filter(return_key=key).first()
    if own is None:
        raise Http404("This return link has been replaced by a newer one, or is incomplete.")
    if request.user.pk == own.person_id:
        return redirect(own.game)
    if not access.may_return(own.person):
        messages.info(request, "You have an account or a personal code now. Sign in with that.")
        return redirect("rigornomic:ask_for_return_link")
    if request.method == "POST":
        quotas.spend(quotas.SESSIONS, own.person)
        login(request, own.person)
        preferences.change(own, return_saved=True)
        return redirect(own.game)
    return render(request, "rigornomic/home/return.html", {"own": own})


def ask_for_return_link(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST if request.method == "POST" else None) if mail.is_on() else None
    if form and form.is_valid():
        quotas.spend(quotas.LETTERS, None)
        preferences.mail_return_link(form.cleaned_data["address"])
        messages.success(request, "If you confirmed this address in a game, mail is on its way.")
        return redirect(request.path)
    return render(request, "rigornomic/home/way_back.html", {"form": form})
