"""Nothing that an author wrote is lost to a stale save, or to a trip through a file."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from plainlang import shelf
from plainlang.engine.matchfile import MAX_TEXT, read_match, tidy_lines, write_match
from plainlang.models.matches import AuthoredMatch
from tests.plainlang.samples import FILE, FORM

PIECES = ["\n", "\n\n", "  ", "\t", "|", "# ", "a. ", "Norm: ", "Provision:", "match:", "word"]
prose = st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).strip())


def saved(author, **changes):
    author.post("plainlang:new_match", **FORM | changes)
    return AuthoredMatch.objects.get().key


def opened(author, key):
    return FORM | {"version": author.get("plainlang:edit_match", key).context["version"]}


def test_a_stale_save_is_refused_with_its_text_until_its_author_chooses(ana):
    key = saved(ana)
    laptop = opened(ana, key) | {"title": "From the laptop"}
    ana.post("plainlang:edit_match", key, **opened(ana, key) | {"provision": "From the phone"})
    refused = ana.post("plainlang:edit_match", key, **laptop)
    assert (refused.status_code, shelf.provision(key)) == (409, "From the phone")
    assert 'value="From the laptop"' in refused.text
    assert refused.context["version"] == laptop["version"]
    ana.post("plainlang:edit_match", key, **laptop, instead=refused.context["overtaken"])
    assert shelf.find(key).title == "From the laptop"


@pytest.mark.second_pass
def test_a_save_sent_twice_is_not_stale(ana):
    key = saved(ana)
    form = opened(ana, key) | {"title": "New", "provision": "One\r\n\r\n  two", "note": "a\r\nb"}
    assert [ana.post("plainlang:edit_match", key, **form).status_code for _ in "12"] == [302, 302]


def test_only_a_save_tells_the_browser_to_drop_its_draft(ana):
    def told(**changes):
        cookies = ana.post("plainlang:new_match", **FORM | changes).cookies
        return [name for name in cookies if name.startswith("moothall_saved_")]

    assert told(draft="0123456789abcdef") == ["moothall_saved_0123456789abcdef"]
    assert told(draft="0123456789abcdef", title="") == told(draft="x; y") == []


def test_an_export_opens_with_its_provision_and_the_lines_of_its_note(ana):
    texts = {"note": "First.\n\nSecond.", "provision": "1. If it is dry:\n   (a) we eat outside."}
    key = saved(ana, **texts)
    assert "First.<br><br>Second." in ana.get("plainlang:match", key).text
    file = SimpleUploadedFile("picnic.txt", ana.get("plainlang:export_match", key).content)
    initial = ana.post("plainlang:import_match", file=file).context["form"].initial
    assert {name: initial[name] for name in texts} == texts


@given(prose, prose)
def test_a_file_gives_back_any_note_and_provision(note, provision):
    match = replace(read_match(FILE), note=tidy_lines(note), provision=provision)
    back = read_match(write_match(match))
    assert (back, back.provision) == (match, provision)


def test_the_longest_provision_fits_in_a_file():
    provision = "a" + "\n" * (MAX_TEXT - 2) + "b"
    match = replace(read_match(FILE), provision=provision)
    assert read_match(write_match(match)).provision == provision


def test_a_line_that_continues_another_starts_no_provision():
    match = read_match(FILE.replace("(d) of her list.", "provision: | food"))
    assert (match.note, match.provision) == ("Grandmother's rule, provision: | food", "")
