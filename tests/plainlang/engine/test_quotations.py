import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.refusals import Malformed
from plainlang.display.provisions import marked_provision
from plainlang.engine.lettering import in_order
from plainlang.engine.matchfile import MAX_AMBIGUOUS, MAX_OTHER_READINGS, read_match, write_match
from plainlang.engine.quotations import places, quote
from plainlang.logic.form import read_norm
from tests.plainlang.samples import FILE

PROSE = "For soup or salad, or the cook’s <b>\n  special."
MORE = "Other reading: b > c\nAmbiguous: salad, {or}\nAmbiguous: soup\n"
PROVISION = "Provision:\n  | For soup or salad, or the cook’s <b>\n  |   special.\n"


@pytest.mark.parametrize(
    ("quotations", "marked"),
    [
        (["or"], "For soup [or] salad, or the"),
        (["salad , {OR}"], "For soup or salad, [or] the"),
        (["“soup”"], "For [soup] or"),
        (["soup or", "or salad", "or"], "For [soup or][ salad], or"),
        (["cook's <b> special"], "[cook’s &lt;b&gt;\n  special]."),
        (["sou", "", "{}", "soup {and}"], "For soup or salad, or the cook’s &lt;b&gt;"),
    ],
)
def test_a_quotation_marks_whole_words_however_it_is_typed(quotations, marked):
    assert marked in marked_provision(PROSE, quotations).replace("<mark>", "[").replace(
        "</mark>", "]"
    )


@given(st.lists(st.sampled_from(["or", "Or,", "(a)", "ß", "x\n"]), min_size=1, max_size=15))
def test_any_word_can_be_quoted_and_found_again(words):
    text = " ".join(["Start", *words])
    for word in re.finditer(r"\w+", text):
        assert places(text, [quote(text, *word.span())]) == [word.span()]


@pytest.mark.parametrize(
    "text",
    [
        FILE + MORE + PROVISION,
        FILE + MORE.replace("\nAmb", "\n amb").replace("Other", " Other") + PROVISION,
        FILE + MORE.replace("ing:", "ing 2:").replace("ous:", "ous words:") + PROVISION,
        FILE + PROVISION + " " + MORE + "Ambiguous:\nOther reading:\n",
    ],
)
def test_a_file_holds_every_reading_and_mark(text):
    match = read_match(text)
    assert match.other_readings == (match.other_reading, read_norm("b > c"))
    assert (match.ambiguous, match.provision) == (("salad, {or}", "soup"), PROSE)
    again = read_match(write_match(match))
    assert (again, again.provision) == (match, PROSE)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("Ambiguous: stew\n" + PROVISION, "Line 14: .* does not have the words “stew”"),
        ("Other reading: b > z\n", "Line 14: .* “z”"),
        ("Other reading: b > c\n" * MAX_OTHER_READINGS, "Line 25: .* at most 12"),
        ("Ambiguous: x\n" * (MAX_AMBIGUOUS + 1), "Line 64: .* at most 50"),
        ("Ambiguous: " + "x" * 501, "Line 14: .* over 500"),
    ],
)
def test_a_bad_line_is_named(more, message):
    with pytest.raises(Malformed, match=message):
        read_match(FILE + more)


def test_a_note_that_wraps_at_the_word_ambiguous_reads_as_it_did():
    match = read_match(FILE.replace("(d) of her list.", "ambiguous: at best"))
    assert (match.note, match.ambiguous) == ("Grandmother's rule, ambiguous: at best", ())


def test_a_mark_on_words_that_were_edited_away_is_not_written():
    edited = replace(read_match(FILE + MORE), provision="Only soup.")
    assert read_match(write_match(edited)).ambiguous == ("soup",)


def test_every_reading_is_lettered_again_with_the_norm():
    match, _ = in_order(replace(read_match(FILE + MORE), norm=read_norm("b & a > c")))
    assert match.other_readings == (read_norm("b V Na > c"), read_norm("a > c"))
