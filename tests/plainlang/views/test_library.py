import pytest

from games.engine.table import Phase
from games.models import Room, Seat
from plainlang import shelf
from plainlang.engine.matches import Difficulty
from plainlang.models import AuthoredMatch, Setup
from tests.plainlang.samples import FORM

SECRETS = [FORM["citation"], FORM["note"], FORM["provision"], "Another reading", "<svg"]
REVEALING = ["plainlang:export_match", "plainlang:copy_match"]


def play_alone(visitor, key):
    visitor.post("plainlang:play", match=key, name=visitor.person.name, solo="1")
    return Seat.objects.filter(person=visitor.person).latest("pk").room


def finish(room):
    Room.objects.filter(pk=room.pk).update(phase=Phase.FINISHED)


def assert_hidden(visitor, key):
    page = visitor.get("plainlang:match", key).text
    assert FORM["sentence_a"] in page
    for route in [*REVEALING, "plainlang:edit_match", "plainlang:delete_match"]:
        response = visitor.get(route, key)
        assert response.status_code == 403
        page += response.text
    page += visitor.get("plainlang:matches").text + visitor.post("plainlang:edit_match", key).text
    assert not [secret for secret in SECRETS[:3] if secret in page]
    assert not [secret for secret in SECRETS if secret in visitor.get("plainlang:match", key).text]


def assert_shown(visitor, key):
    page = visitor.get("plainlang:match", key).text
    assert [secret for secret in SECRETS if secret in page] == SECRETS
    for route in REVEALING:
        assert FORM["citation"] in visitor.get(route, key).text


def test_the_answer_is_for_the_author_alone(key, ana, outsider, stranger):
    assert_shown(ana, key)
    assert_hidden(outsider, key)
    assert_hidden(stranger, key)


def test_the_answer_shows_after_a_game_and_never_during_one(key, outsider):
    room = play_alone(outsider, key)
    assert_hidden(outsider, key)
    finish(room)
    assert_shown(outsider, key)
    assert ">Seen<" in outsider.get("plainlang:matches").text
    play_alone(outsider, key)
    assert_hidden(outsider, key)


def test_editing_or_deleting_leaves_a_game_as_it_was(key, ana, outsider):
    room = play_alone(outsider, key)
    dealt = ana.get("plainlang:export_match", key).text
    ana.post("plainlang:edit_match", key, **FORM | {"sentence_a": "it snows"})
    assert "the sun is out" in outsider.sees(room)
    ana.post("plainlang:delete_match", key)
    assert "the sun is out" in outsider.sees(room)
    assert Setup.objects.get(room=room).text == dealt


@pytest.mark.parametrize(
    "route", ["match", "export_match", "copy_match", "edit_match", "delete_match"]
)
def test_a_private_match_is_not_there_for_others(key, ana, outsider, stranger, route):
    AuthoredMatch.objects.update(visibility="private")
    assert ana.get(f"plainlang:{route}", key).status_code == 200
    for visitor in (outsider, stranger):
        assert visitor.get(f"plainlang:{route}", key).status_code == 404


def test_the_library_lists_what_each_may_pick(key, ana, outsider, stranger):
    def listed(visitor, **query):
        return key in visitor.get("plainlang:matches", **query).text

    assert [listed(each) for each in (ana, outsider, stranger)] == [True, True, True]
    assert [listed(each, mine=1) for each in (ana, outsider, stranger)] == [True, False, False]
    AuthoredMatch.objects.update(visibility="private")
    assert [listed(each) for each in (ana, outsider, stranger)] == [True, False, False]


def test_the_shelf_runs_from_easy_and_short_to_hard_and_long(db):
    levels = list(Difficulty)
    order = [(each.daily, levels.index(each.difficulty), each.size) for each in shelf.entries(None)]
    assert order == sorted(order)
    assert (shelf.find("no\0such"), shelf.entry("no-such")) == (None, None)


def test_the_library_fits_one_page_with_the_daily_matches_set_apart(stranger):
    before, after = stranger.get("plainlang:matches").text.split("From the daily puzzle")
    for key in shelf.library():
        assert f"/{key}/" in (after if key in shelf.daily_pool() else before)


def test_no_shipped_match_gives_its_citation_or_note_to_a_stranger(stranger):
    for key, match in shelf.library().items():
        response = stranger.get("plainlang:match", key)
        assert "revealed" not in response.context
        assert match.citation not in response.text


def test_an_authors_text_stays_text(ana):
    markup = dict.fromkeys(("title", "note", "provision", "sentence_a"), '"><script>x</script>')
    ana.post("plainlang:new_match", **FORM | markup)
    key = AuthoredMatch.objects.get().key
    for route in ("match", "edit_match", "delete_match"):
        assert "<script>x" not in ana.get(f"plainlang:{route}", key).text
    assert "<script>x" not in ana.get("plainlang:matches").text
