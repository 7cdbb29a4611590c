import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.lib.form_tokens import new_token
from games.models import Person
from plainlang import shelf
from plainlang.engine.matchfile import read_match
from plainlang.logic.form import read_norm
from plainlang.models.matches import AuthoredMatch
from tests.plainlang.samples import FILE, FORM
from tests.tables import Visitor


def test_saving_reletters_and_says_so(ana):
    saved = ana.post("plainlang:new_match", **FORM | {"norm": "Nb & a > c"})
    match = shelf.find(AuthoredMatch.objects.get().key)
    assert (match.sentences["a"], match.norm) == ("the park is shut", read_norm("Na & b > c"))
    assert match.other_reading == read_norm("b V Na > c")
    assert "a is now b, b is now a" in ana.client.get(saved.url).text


@pytest.mark.second_pass
def test_a_form_sent_twice_makes_one_match_but_new_typing_is_kept(ana):
    token = new_token()
    assert len({ana.post("plainlang:new_match", token=token, **FORM).url for _ in "12"}) == 1
    ana.post("plainlang:new_match", token=token, **FORM | {"title": "Another"})
    assert [row.title for row in AuthoredMatch.objects.order_by("pk")] == ["The picnic", "Another"]


def test_a_stranger_gives_a_name_and_a_double_tap_makes_one_author(stranger):
    assert "Your name" in stranger.get("plainlang:new_match").text
    assert "name" in stranger.post("plainlang:new_match", **FORM).context["form"].errors
    token = new_token()
    second_tap = Visitor()
    second_tap.client.cookies.update(stranger.client.cookies)
    for browser in (stranger, second_tap):
        browser.post("plainlang:new_match", token=token, name="Sam", **FORM)
    assert AuthoredMatch.objects.get().author == Person.objects.get(name="Sam")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"title": " "}, "Give the match a title"),
        ({"norm": ""}, "Give the norm"),
        ({"norm": "a > (b V c)"}, "OR among the results"),
        ({"other_reading": "a > z"}, "no sentence “z”"),
        ({"sentence_c": "", "norm": "a > b"}, "at least 3 sentences"),
        ({"sentence_z": "x" * 1001}, "at most 1000"),
        ({"provision": "x" * 50_001}, "at most 50000"),
        ({"provision": "a\0b"}, "Null characters"),
        ({"difficulty": "fiendish"}, "valid choice"),
        ({"token": "x"}, "incomplete"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(ana, fault, message):
    page = ana.post("plainlang:new_match", **FORM | fault).text
    assert message in page
    for name in ("citation", "note", "provision", "sentence_a"):
        assert (FORM | fault)[name] in page
    assert not AuthoredMatch.objects.exists()


def test_the_editor_gives_back_what_it_saved(ana, key):
    before = AuthoredMatch.objects.values("text", "provision", "visibility").get()
    initial = ana.get("plainlang:edit_match", key).context["form"].initial
    ana.post("plainlang:edit_match", key, **initial)
    assert AuthoredMatch.objects.values("text", "provision", "visibility").get() == before
    ana.post("plainlang:edit_match", key, **initial | {"title": "New", "sentence_k": "spare"})
    assert (shelf.entry(key).title, shelf.entry(key).size) == ("New", 4)


def test_only_the_author_edits_or_deletes(key, ana, outsider, stranger):
    for visitor in (outsider, stranger):
        for route in ("plainlang:edit_match", "plainlang:delete_match"):
            assert visitor.get(route, key).status_code == 403
            assert visitor.post(route, key, **FORM | {"title": "Mine"}).status_code == 403
    assert ana.get("plainlang:edit_match", "allen-1").status_code == 403
    assert ana.get("plainlang:delete_match", key).status_code == 200
    assert AuthoredMatch.objects.get().title == "The picnic"
    assert [ana.post("plainlang:delete_match", key).status_code for _ in "12"] == [302, 302]
    assert shelf.entry(key) is None


def test_typing_outlives_the_deletion_of_its_match(ana, key):
    ana.post("plainlang:delete_match", key)
    page = ana.post("plainlang:edit_match", key, **FORM).text
    assert FORM["provision"] in page
    assert 'action="/plainlang/matches/new/"' in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_imported_saved_and_exported(ana, encoding):
    text = FILE.replace("picnic", "“café”")
    upload = SimpleUploadedFile("m.txt", text.encode(encoding))
    initial = ana.post("plainlang:import_match", file=upload).context["form"].initial
    ana.post("plainlang:new_match", **initial, visibility="private")
    exported = ana.get("plainlang:export_match", AuthoredMatch.objects.get().key)
    assert read_match(exported.text) == read_match(text)


def test_a_failed_import_names_the_line_and_keeps_the_text(stranger):
    broken = FILE.replace("beginner", "fiendish")
    for sent in ({"text": broken}, {"file": SimpleUploadedFile("m.txt", broken.encode())}):
        page = stranger.post("plainlang:import_match", **sent).text
        assert "Line 2:" in page
        assert "Difficulty: fiendish" in page
    assert "Choose a file" in stranger.post("plainlang:import_match").text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "Ready to play"),
        ({"sentence_d": "spare"}, "sentence d"),
        ({"norm": "a >"}, "once its norm can be read"),
        ({"sentence_a": ""}, "at least 3 sentences"),
    ],
)
def test_live_checks(stranger, change, message):
    assert message in stranger.post("plainlang:check_match", **FORM | change).text
