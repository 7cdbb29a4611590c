"""The page that offers a game's feed and its chat channel."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.engine.refusals import Refusal
from games.models import Person
from games.views.common import public_link
from rigornomic.actions import channels, preferences
from rigornomic.forms.following import ChannelForm
from rigornomic.models.channels import Channel
from rigornomic.notifications import chat
from rigornomic.views.common import Visit, game_view


@game_view
def follow(visit: Visit) -> HttpResponse:
    request, game = visit.request, visit.game
    form = ChannelForm(visit.posted("connect"))
    channel = Channel.objects.filter(game=game).first()
    try:
        if done := _apply(visit, form, channel):
            messages.success(request, done)
            return redirect(request.path)
    except Refusal as refusal:
        visit.refusal = refusal
    feed = public_link(request, reverse("rigornomic:atom", args=[game.code]))
    if not game.public:
        feed += f"?key={preferences.news_key(preferences.of(game, request.user.pk or 0))}"
    return visit.page(
        "home/follow",
        feed=feed,
        channel=channel,
        form=form,
        chat_is_on=chat.is_on(),
        manages=visit.moderator,
    )


def _apply(visit: Visit, form: ChannelForm, channel: Channel | None) -> str:
    """What was done, in words, or nothing if the page is to be shown."""
    game, person, action = visit.game, visit.request.user, visit.request.POST.get("action")
    if not (action and isinstance(person, Person)):
        return ""
    if action == "renew_news":
        preferences.change(preferences.of(game, person.pk), news_key=None)
        return "Your feed has a new address. The old one no longer works."
    if not visit.moderator:
        raise PermissionDenied("Only the founder or the course's instructor can set the channel.")
    match action:
        case "connect" if form.is_valid():
            channels.connect(game, person, form.cleaned_data["address"])
            return "Saved. Look in the channel for a test post."
        case "test" if channel:
            channels.test(channel, person)
            return "Look in the channel for a test post."
        case "disconnect":
            channels.disconnect(game)
            return "Nothing more will be posted, and the address is forgotten."
    return ""
