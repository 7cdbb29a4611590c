"""What every page of a game begins with, and the one way in which a form acts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.engine.refusals import Refusal
from games.lib.browser_drafts import takes_drafts, version_of
from games.lib.form_tokens import new_token, read_token
from games.limits import quotas
from games.models import Person
from rigornomic import access
from rigornomic.actions import game_transaction, notices
from rigornomic.actions.acts import Act
from rigornomic.models.citizens import Citizen, Player
from rigornomic.models.comments import Moderator
from rigornomic.models.games import Game
from rigornomic.models.log import Receipt
from rigornomic.refusals import Barred, Overtaken
from rigornomic.tutorial import coach
from rigornomic.views import script_answers

MOST_NOTICES_COUNTED = 99


@dataclass
class Visit:
    """One request to a game that has been caught up, by someone who may read it."""

    request: HttpRequest
    game: Game
    refusal: Refusal | None = None
    also_shows: list[str] = field(default_factory=list)
    """The addresses of what is on the page beside its own subject, such as a thread's posts."""

    @cached_property
    def player(self) -> Player | None:
        return self.game.players.filter(person=self.request.user.pk or 0).first()

    @cached_property
    def citizen(self) -> Citizen | None:
        return self.game.citizens.filter(player=self.player).first() if self.player else None

    @cached_property
    def moderator(self) -> Moderator | None:
        return access.moderator(self.request.user, self.game)

    @property
    def may_talk(self) -> bool:
        return self.player is not None or self.moderator is not None

    @property
    def is_looking(self) -> bool:
        """A live page fetches itself with `Accept: */*`, perhaps while nobody is looking at it."""
        return "text/html" in self.request.headers.get("Accept", "")

    @property
    def by_script(self) -> bool:
        return script_answers.TOKEN in self.request.META

    def posted(self, action: str) -> Any:
        """The POST data, if it comes from the button `name="action"` with this value."""
        return self.request.POST if self.request.POST.get("action") == action else None

    def attempt(
        self, action: Callable[[Act], Any], form: BaseForm | None = None, *, talking: bool = False
    ) -> HttpResponse | None:
        """Act once, and redirect: to the entity or path that `action` returns, or back here.
        If the form is invalid or the action is refused, the view goes on to show its page."""
        if self.request.method != "POST":
            return None
        try:
            token = read_token(self.request.POST)
            receipts = Receipt.objects.filter(game=self.game, token=token)
            if form is not None and not form.is_valid() and not receipts.exists():
                return None
            self._count_writing()
            with game_transaction.acting(self.game, self.request.user.pk, talking=talking) as act:
                if receipt := receipts.first():
                    return redirect(receipt.location)
                act.by_script = self.by_script
                response = redirect(action(act) or self.request.path)
                Receipt.objects.create(game=self.game, token=token, location=response.url)
                return response
        except Refusal as refusal:
            self.refusal = refusal
            self.game = game_transaction.catch_up(self.game)
            return None

    def require_version(self, text: str, warning: str) -> None:
        """Refuse a form that began from another text than this, which it would replace."""
        if self.request.POST.get("version", version_of(text)) != version_of(text):
            raise Overtaken(warning)

    def version(self, text: str) -> str:
        """For a form that replaces this text. Once warned of a newer one, its author may go on."""
        if isinstance(self.refusal, Overtaken):
            return version_of(text)
        return self.request.POST.get("version", version_of(text))

    def _count_writing(self) -> None:
        """Only players can store anything, so only they are counted."""
        if self.player and isinstance(self.request.user, Person):
            size = sum(
                len(text.encode()) for _, texts in self.request.POST.lists() for text in texts
            )
            quotas.spend(quotas.WRITING, self.request.user, 1 + size // 1000)

    def _notices_left(self) -> str:
        """How many are unread, once those about this page are read. Most visits write nothing."""
        if self.player is None:
            return ""
        unread = self.player.notices.filter(read=False).values_list("path", flat=True)
        latest = unread[: MOST_NOTICES_COUNTED + 1]
        if self.is_looking and (here := {self.request.path, *self.also_shows} & set(latest)):
            notices.mark_read_about(self.player, here)
            latest = latest.all()
        count = len(latest)
        return f"{MOST_NOTICES_COUNTED}+" if count > MOST_NOTICES_COUNTED else str(count or "")

    def page(self, template: str, **context: object) -> HttpResponse:
        if self.by_script:
            return script_answers.not_done(self.game, self.refusal, context)
        context |= {"game": self.game, "me": self.citizen, "player": self.player}
        context |= {"token": new_token(), "refusal": self.refusal}
        context["unread_notices"] = self._notices_left()
        # Called by a template only if it shows a post.
        context["moderator"] = lambda: self.moderator
        if self.game.is_tutorial:
            context["advice"] = coach.advice(self.game)
        if isinstance(self.refusal, Barred) and self.refusal.rule:
            context["refusing_rule"] = self.game.rules.get(origin=self.refusal.rule)
        status = 409 if self.refusal else 200
        return render(self.request, f"rigornomic/{template}.html", context, status=status)


def game_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets a `Visit` in place of the request and the game's code."""

    @takes_drafts
    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        game = get_object_or_404(Game, code=code)
        access.require_reader(request.user, game)
        with timezone.override(game.calendar.zone):
            return view(Visit(request, game_transaction.catch_up(game)), **arguments)

    return wrapper
