from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.engine.refusals import Refusal
from games.views.common import public_link
from rigornomic import access
from rigornomic.actions import preferences as actions
from rigornomic.forms.preferences import MailForm, ZoneForm
from rigornomic.models.notices import Mailing, Preferences
from rigornomic.notifications import mail
from rigornomic.views.common import Visit, game_view


@game_view
def preferences(visit: Visit) -> HttpResponse:
    access.require_player(visit.player)
    request = visit.request
    own = actions.of(visit.game, request.user.pk or 0)
    zone = ZoneForm(visit.posted("zone"), initial={"zone": own.chosen_zone})
    initial = {"address": own.address, "mailing": own.mailing}
    if not own.address:
        initial = {"address": own.person.email, "mailing": Mailing.NEEDS}
    mailing = MailForm(visit.posted("mail") if mail.is_on() else None, initial=initial)
    if done := _apply(request, own, zone, mailing):
        messages.success(request, done)
        return redirect(request.path)

    def link(route: str, key: str) -> str:
        return public_link(request, reverse(f"rigornomic:{route}", args=[key]))

    feed = link("feed", own.feed_key)
    return visit.page(
        "home/preferences",
        own=own,
        zone_form=zone,
        mail_form=mailing if mail.is_on() else None,
        feed=feed,
        subscription="webcal:" + feed.partition(":")[2],
        return_link=access.may_return(own.person) and link("return_link", own.return_key),
    )


def _apply(request: HttpRequest, own: Preferences, zone: ZoneForm, mailing: MailForm) -> str:
    """What was done, in words, or nothing if the page is to be shown."""
    match request.POST.get("action"):
        case "zone" if zone.is_valid():
            actions.change(own, chosen_zone=zone.cleaned_data["zone"])
            return "Saved."
        case "mail" if mailing.is_valid():
            address, chosen = mailing.cleaned_data["address"], mailing.cleaned_data["mailing"]
            try:
                actions.subscribe(own, address, Mailing(chosen))
            except Refusal as refusal:
                mailing.add_error("address", str(refusal))
                own.refresh_from_db()
                return ""
            if address and not own.confirmed:
                return f"A link is on its way to {address}. Follow it to start your mail."
            return "Saved."
        case "renew_feed":
            actions.renew_feed(own)
            return "Your calendar has a new address. The old one no longer works."
        case "renew_return" if access.may_return(own.person):
            actions.renew_return_links(own.person)
            update_session_auth_hash(request, own.person)
            return "Your old links no longer work, and other devices are signed out. Save this one."
        case "saved_return":
            actions.change(own, return_saved=True)
            return "Good. Your return link will stay on this page."
        case "mail_return" if own.confirmed and mail.is_on():
            actions.mail_return_link(own.address)
            return f"Look for your link at {own.address}. Up to three are sent in a day."
    return ""


@never_cache
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST confirms, since mail scanners follow links."""
    try:
        pk, address = mail.confirmations.unsign_object(token, max_age=mail.SHELF_LIFE)
        own = Preferences.objects.get(pk=pk, address=address)
    except (signing.BadSignature, Preferences.DoesNotExist):
        raise Http404("This link has expired. Ask for another in your game's settings.") from None
    if request.method == "POST":
        actions.confirm(own, address)
        return redirect(request.path)
    return render(request, "rigornomic/home/confirm_address.html", {"own": own})


@csrf_exempt  # A mail program's own button posts here with no cookie (RFC 8058).
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        own = Preferences.objects.get(pk=mail.unsubscriptions.unsign(token))
    except (signing.BadSignature, Preferences.DoesNotExist):
        raise Http404("This link is incomplete, or its game sends you no mail any more.") from None
    if request.method == "POST":
        actions.change(own, mailing=Mailing.NONE)
    return render(request, "rigornomic/home/unsubscribe.html", {"own": own})
