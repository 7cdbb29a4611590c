"""Publishing and hiding what people say. Call these inside `acting(…, talking=True)`."""

from games.engine.refusals import Illegal
from rigornomic.actions import notices
from rigornomic.actions.acts import Act
from rigornomic.law import entities, names
from rigornomic.models.cases import Case
from rigornomic.models.comments import Comment, Moderator, comments_on
from rigornomic.models.forum import Thread
from rigornomic.models.log import ActionClass
from rigornomic.models.proposals import Proposal
from rigornomic.refusals import Barred
from rigornomic.text.markdown import citizens_mentioned


def publish(
    act: Act, subject: Proposal | Case | Thread, text: str, *, teaching: bool = False
) -> Comment:
    """`teaching` says that the writer is an instructor of the game's course. No notice quotes the
    post or a thread's title, since mail cannot be hidden later."""
    author = "The instructor" if teaching and not act.citizen else _author(act)
    citizens = list(act.game.citizens.all())
    ids = {citizen.name: citizen.pk for citizen in citizens}
    mentioned = citizens_mentioned(text, ids) if "@" in text else {}
    earlier = set(comments_on(subject).order_by().values_list("player", flat=True).distinct())
    post = act.game.comments.create(
        target_kind=subject.kind,
        target_id=subject.pk,
        player=act.player,
        author=author,
        text=text,
        at=act.now,
        mentioned=mentioned,
        by_script=act.by_script,
    )
    creator = None if isinstance(subject, Thread) else subject.creator_id
    others = [each for each in citizens if each.player_id != post.player_id]
    named = [each for each in others if each.pk in mentioned.values()]
    following = [each for each in others if each.player_id in earlier or each.pk == creator]
    verb = "replied in" if isinstance(subject, Thread) else "commented on"
    notices.tell_of(post, f"{author} mentioned you in {subject}.", named)
    notices.tell_of(post, f"{author} {verb} {subject}.", set(following) - set(named))
    return post


def hide(act: Act, post_id: int, by: Moderator) -> Comment:
    post = entities.get(act.game.comments, post_id)
    if not post.hidden_by:
        _swap(act, post, by, hidden_by=by)
    return post


def show(act: Act, post_id: int, by: Moderator) -> Comment:
    post = entities.get(act.game.comments, post_id)
    if post.hidden_by == Moderator.INSTRUCTOR != by:
        raise Illegal("The instructor hid this post, so only an instructor can show it again.")
    if post.hidden_by:
        _swap(act, post, by, hidden_by="")
    return post


def _author(act: Act) -> str:
    """Any player may talk, even one whose citizen is dormant or dead: it is not an action (T6)."""
    if act.player is None:
        raise Barred("Only this game's players can comment. Claim a citizen first.", 109)
    return names.public_name(act.player)


def _swap(act: Act, post: Comment, by: Moderator, hidden_by: str) -> None:
    post.text, post.hidden_text, post.hidden_by = post.hidden_text, post.text, hidden_by
    post.save()
    subject = entities.find(act.game, post.target_kind, post.target_id)
    if isinstance(subject, Thread) and subject.first_post_id == post.pk:
        subject.title, subject.hidden_title = subject.hidden_title, subject.title
        subject.save()
    event, did = ("post.hidden", "hid") if hidden_by else ("post.shown", "restored")
    who = f"The {by}"
    effect = f"{who} {did} a post by {post.author} in {subject}."
    author = act.game.citizens.filter(player__isnull=False, player=post.player_id)
    act.log(ActionClass.FIAT, event, post, effect, rule=104, ruling="T6", tell=author, role=who)
