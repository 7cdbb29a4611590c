from hypothesis import given, settings
from hypothesis import strategies as st

from rigornomic.ruleset import initial
from rigornomic.text.diffs import Change, diff

texts = st.text("ab _.!\n,é", max_size=40)


def changes(old, new):
    return [(p.change, p.text.strip()) for p in diff(old, new) if p.change != Change.KEPT]


def spelt(pieces, without):
    return "".join(piece.text for piece in pieces if piece.change != without)


@settings(derandomize=True)
@given(texts, texts)
def test_a_diff_spells_both_texts(old, new):
    pieces = diff(old, new)
    assert (spelt(pieces, Change.ADDED), spelt(pieces, Change.REMOVED)) == (old, new)


def test_only_the_words_that_changed_are_marked():
    old = "\n\n".join(rule.text for rule in initial.RULES.values())
    new = old.replace("San Francisco, California", "Oslo, California").replace("grave", "good")
    assert changes(old, new) == [
        ("removed", "San Francisco"),
        ("added", "Oslo"),
        ("removed", "grave"),
        ("added", "good"),
    ]


def test_a_text_too_costly_to_compare_is_shown_as_replaced():
    old, new = "x " + "a b " * 12_000 + "x", "y " + "a a b " * 8_000 + "y"
    assert changes(old, new) == [("removed", old), ("added", new)]
