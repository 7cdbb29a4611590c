import json

import pytest
from django.urls import reverse

from games.lib.form_tokens import new_token
from games.models import Course
from rigornomic import exports
from rigornomic.actions import citizens, forum, game_transaction, trials
from rigornomic.models.citizens import Participation
from rigornomic.models.games import Game
from rigornomic.models.notices import Notice
from rigornomic.plugin.personal_data import personal_data


def send(world, name, route, *arguments, **fields):
    return world.browser(name).post(f"rigornomic:{route}", world.game.code, *arguments, **fields)


def look(world, name, route, *arguments, **query):
    path = reverse(f"rigornomic:{route}", args=[world.game.code, *arguments])
    return world.browser(name).client.get(path, query, HTTP_ACCEPT="text/html", follow=True)


def told(words):
    return sorted(n.player.citizen.name for n in Notice.objects.filter(text__contains=words))


@pytest.fixture
def post(world):
    return world.do("Ada", forum.start, "Fedoras", "Bowlers are rude.")


@pytest.fixture
def taught(world):
    teacher = world.person("Ida Real")
    teacher.is_instructor, teacher.username = True, "ida"
    teacher.set_password(None)
    teacher.save()
    course = Course.objects.create(name="Law")
    course.instructors.add(teacher)
    Game.objects.update(course=course)


def test_a_thread_is_started_once_and_is_no_move(world):
    world.do("Ben", citizens.fiat, Participation.DORMANT)
    before, token = world.game.last_entry, new_token()
    for _ in range(2):
        send(world, "Ben", "new_thread", action="start", title="Hats", text="I vote", token=token)
    assert (world.game.threads.get().length, world.game.last_entry) == (1, before)


def test_a_refused_post_keeps_its_words_and_leaves_no_thread(world):
    Game.objects.update(public=True)
    for name, text in (("Ben", "x" * 10_001), ("Stranger", "Let me in")):
        assert text in send(world, name, "new_thread", action="start", title="A", text=text).text
    assert not world.game.threads.exists()


def test_talk_and_hiding_leave_resting_clocks_at_rest(world, post, monkeypatch):
    case = world.do("Ada", trials.file, "Hats exist.")
    monkeypatch.setattr(game_transaction, "UNATTENDED_ENTRIES", 5)
    Game.objects.update(attended_entry=world.game.last_entry - 5, next_due=None)
    send(world, "Ben", "thread", 1, action="reply", text="Anyone?")
    send(world, "Ben", "comments", "case", case.pk, action="comment", comment="Anyone?")
    send(world, "F", "moderate", post.pk, action="hide")
    game = world.game
    assert (game.comments.count(), game.entries.last().event) == (3, "post.hidden")
    assert (game.last_entry - game.attended_entry, game.next_due) == (5, None)


def test_those_mentioned_and_those_who_posted_are_told_once(world, post):
    world.join("Cy Young")
    send(world, "Dee", "thread", 1, action="reply", text="Hm.")
    send(world, "Ben", "thread", 1, action="reply", text="@cy young, @Dee, @Ben, `@Eve`")
    assert told("Ben mentioned you in Thread #1.") == ["Cy Young", "Dee"]
    assert told("Ben replied in Thread #1.") == ["Ada"]
    assert "@<bdi>cy young</bdi></a>" in look(world, "Eve", "thread", 1).text


def test_reading_a_post_reads_its_notice(world, post):
    send(world, "Ben", "thread", 1, action="reply", text="@Dee")
    mention = world.citizen("Dee").player.notices.filter(text__contains="mentioned", read=False)
    assert mention.exists()
    look(world, "Dee", "thread", 1)
    assert not mention.exists()


def test_a_thread_opens_at_the_first_unread_post(world, post, monkeypatch):
    monkeypatch.setattr("rigornomic.views.forum.PAGE_SIZE", 2)
    later = [world.do("Ada", forum.reply, post.target_id, f"Also {n}") for n in range(3)]
    world.browser("Ben").get("rigornomic:thread", world.game.code, 1)
    assert "4 new posts" in look(world, "Ben", "home").text
    look(world, "Ben", "thread", 1)
    assert "2 new posts" in look(world, "Ben", "home").text
    [(address, _)] = look(world, "Ben", "thread", 1).redirect_chain
    assert address.endswith(f"?page=2#comment-{later[1].pk}")
    look(world, "Ben", "thread", 1, page=1)
    assert "Unread talk" not in look(world, "Ben", "home").text


@pytest.mark.second_pass
def test_marking_all_read_spares_what_came_later(world, post):
    world.do("Ada", forum.start, "Berets", "Well?")
    for _ in range(2):
        send(world, "Ben", "forum", action="read", up_to=post.pk)
    home = look(world, "Ben", "home").text
    assert ("Berets" in home, "Fedoras" in home) == (True, False)


def test_hidden_words_are_nowhere_until_they_are_shown_again(world, post):
    def everything():
        pages = [look(world, "Ben", route).text for route in ("home", "forum", "log", "notices")]
        pages += [look(world, "F", "thread", 1).text, look(world, "F", "moderate", post.pk).text]
        pages += [look(world, "Ben", "search", q=word).text for word in ("rude", "fedora")]
        own = json.dumps(personal_data(world.person("Ada")), default=str)
        return [*pages, exports.game_as_json(world.game), own]

    assert send(world, "Ben", "moderate", post.pk, action="hide").status_code == 403
    for _ in range(2):
        send(world, "F", "moderate", post.pk, action="hide")
    assert not [text for text in everything() if "Bowlers" in text or "Fedoras" in text]
    entry = world.game.entries.get(event="post.hidden")
    assert (entry.producer, entry.player, told(entry.effect)) == ("The founder", None, ["Ada"])
    send(world, "F", "moderate", post.pk, action="show")
    assert all("Bowlers" in text and "Fedoras" in text for text in everything()[-4:])
    assert world.game.entries.last().event == "post.shown"


def test_an_instructor_speaks_by_role_and_outranks_the_founder(world, post, taught):
    send(world, "Ida Real", "thread", 1, action="reply", text="Be kind.")
    assert world.game.comments.last().author == "The instructor"
    send(world, "Ida Real", "moderate", post.pk, action="hide")
    assert send(world, "F", "moderate", post.pk, action="show").status_code == 409
    assert "Ida Real" not in exports.game_as_json(world.game)
    assert "The instructor hid this post" in look(world, "Ben", "thread", 1).text


def test_bookmarks_follow_a_guest_and_go_with_their_person(world, post):
    look(world, "Ben", "thread", 1)
    assert personal_data(world.person("Ben"))[0]["threads_read"] == [{"number": 1, "posts_read": 1}]
    account = world.person("Account")
    forum.hand_over(account, world.person("Ben"))
    assert world.game.threads.read_by(account.pk).get().unread == 0
    account.delete()
    assert not world.game.threads.get().bookmarks.exists()
