from hypothesis import given
from hypothesis import strategies as st

from games.engine.texts import read_text


@given(
    st.lists(st.sampled_from(["café", "张伟", "Zoë", "the rule", "→", "Núñez", "\n"]), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_misread(words, encoding):
    text = "Title " + " ".join(words)
    assert read_text(text.encode(encoding)) == text


def test_windows_text_is_read():
    assert read_text("José Núñez, “Zoë”".encode("cp1252")) == "José Núñez, “Zoë”"
