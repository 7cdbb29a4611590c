"""Threads, and how far each person has read them. None of this is a move (T6)."""

from django.db.models import Max

from games.models import Person
from rigornomic.actions import posts
from rigornomic.actions.acts import Act
from rigornomic.law import entities
from rigornomic.models.comments import Comment
from rigornomic.models.forum import Bookmark, Thread
from rigornomic.models.games import Game


def start(act: Act, title: str, text: str, *, teaching: bool = False) -> Comment:
    last = act.game.threads.aggregate(last=Max("number"))["last"] or 0
    thread = act.game.threads.create(number=last + 1, title=title)
    return reply(act, thread.pk, text, teaching=teaching)


def reply(act: Act, thread_id: int, text: str, *, teaching: bool = False) -> Comment:
    thread = entities.get(act.game.threads, thread_id)
    post = posts.publish(act, thread, text, teaching=teaching)
    thread.first_post_id = thread.first_post_id or post.pk
    thread.last_post, thread.length = post, thread.length + 1
    thread.save()
    return post


def mark_read(thread: Thread, person_id: int, posts_read: int) -> None:
    """Going back to an earlier page makes nothing unread."""
    mark, _ = thread.bookmarks.get_or_create(person_id=person_id)
    if mark.posts_read < posts_read:
        thread.bookmarks.filter(pk=mark.pk, posts_read__lt=posts_read).update(posts_read=posts_read)


def mark_all_read(game: Game, person_id: int, up_to: int) -> None:
    """A thread with a post that came after the page was drawn stays unread."""
    threads = game.threads.filter(last_post__lte=up_to).values_list("pk", "length")
    Bookmark.objects.bulk_create(
        [Bookmark(thread_id=pk, person_id=person_id, posts_read=length) for pk, length in threads],
        update_conflicts=True,
        update_fields=["posts_read"],
        unique_fields=["thread", "person"],
    )


def hand_over(account: Person, guest: Person) -> None:
    taken = account.rigornomic_bookmarks.values("thread")
    guest.rigornomic_bookmarks.exclude(thread__in=taken).update(person=account)
    guest.rigornomic_bookmarks.all().delete()
