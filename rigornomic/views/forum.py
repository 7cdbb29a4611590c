"""A game's forum, and the address of any one post."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.engine.refusals import Refusal
from games.forms import number_in
from games.limits import quotas
from games.models import Person
from games.views.paging import page_of
from rigornomic.actions import forum as actions
from rigornomic.actions import posts
from rigornomic.actions.acts import Act
from rigornomic.forms.forum import ReplyForm, ThreadForm
from rigornomic.law import entities
from rigornomic.models.comments import PAGE_SIZE, Comment, Moderator, comments_on
from rigornomic.models.forum import Thread
from rigornomic.models.games import Entity
from rigornomic.views.common import Visit, game_view


@game_view
def forum(visit: Visit) -> HttpResponse:
    game, person = visit.game, visit.request.user.pk
    if person and visit.may_talk and (sent := visit.posted("read")):
        try:
            actions.mark_all_read(game, person, number_in(sent, "up_to"))
            return redirect(visit.request.path)
        except Refusal as refusal:
            visit.refusal = refusal
    threads = game.threads.read_by(person)
    page = page_of(visit.request, threads.select_related("first_post", "last_post"))
    unread = game.threads.unread_by(person).first() if visit.may_talk else None
    return visit.page("forum/list", page=page, latest_unread=unread, may_talk=visit.may_talk)


@game_view
def new_thread(visit: Visit) -> HttpResponse:
    form = ThreadForm(visit.posted("start"))

    def start(act: Act) -> str:
        post = actions.start(act, **form.cleaned_data, teaching=_teaches(visit))
        if isinstance(visit.request.user, Person):
            quotas.spend(quotas.THREADS, visit.request.user)
        return _address_of(post)

    return visit.attempt(start, form, talking=True) or visit.page(
        "forum/new", form=form, may_talk=visit.may_talk
    )


@game_view
def thread(visit: Visit, number: int) -> HttpResponse:
    request, person = visit.request, visit.request.user.pk
    found: Any = get_object_or_404(visit.game.threads.read_by(person), number=number)
    form = ReplyForm(visit.posted("reply"))

    def reply(act: Act) -> str:
        text = form.cleaned_data["text"]
        return _address_of(actions.reply(act, found.pk, text, teaching=_teaches(visit)))

    if done := visit.attempt(reply, form, talking=True):
        return done
    read = found.length - found.unread
    opening = visit.may_talk and request.method == "GET" and visit.is_looking
    if opening and read and "page" not in request.GET:
        return redirect(_address_of(comments_on(found)[min(read, found.length - 1)]))
    page = page_of(request, comments_on(found), PAGE_SIZE)
    if opening and person and read < page.end_index():
        actions.mark_read(found, person, page.end_index())
    visit.also_shows = [
        reverse("rigornomic:post", args=[visit.game.code, each.pk]) for each in page
    ]
    return visit.page(
        "forum/thread",
        thread=found,
        page=page,
        # A thread that is new to the reader needs no marks.
        posts=[(each, 0 < read < n) for n, each in enumerate(page, page.start_index())],
        form=form,
        may_talk=visit.may_talk,
    )


@game_view
def post(visit: Visit, post_id: int) -> HttpResponse:
    return redirect(_address_of(get_object_or_404(visit.game.comments, pk=post_id)))


@game_view
def moderate(visit: Visit, post_id: int) -> HttpResponse:
    role = visit.moderator
    if role is None:
        raise PermissionDenied("Only the game's founder or its course's instructor can hide posts.")
    found = get_object_or_404(visit.game.comments, pk=post_id)
    change = posts.show if visit.posted("show") else posts.hide
    done = None
    if visit.posted("show") or visit.posted("hide"):
        done = visit.attempt(lambda act: _address_of(change(act, post_id, role)), talking=True)
    return done or visit.page(
        "forum/moderate",
        comment=found,
        opens_thread=visit.game.threads.filter(first_post=found).exists(),
    )


def _teaches(visit: Visit) -> bool:
    return visit.moderator == Moderator.INSTRUCTOR


def _address_of(post: Comment) -> str:
    """The page that holds it. Posts are never deleted, so this never changes."""
    subject: Entity | None = entities.find(post.game, post.target_kind, post.target_id)
    if subject is None:
        raise Http404("What this post was about is no longer in the game.")
    path = reverse("rigornomic:comments", args=[post.game.code, subject.kind, subject.pk])
    if isinstance(subject, Thread):
        path = subject.get_absolute_url()
    page = comments_on(subject).filter(pk__lt=post.pk).count() // PAGE_SIZE + 1
    return f"{path}?page={page}#comment-{post.pk}"
