import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.text import capfirst

from games import registry
from games.engine.glossary import COURSE_TERMS
from tests.docs import glossary


def shown(page, pattern):
    return sorted(
        (unescape(word), unescape(meaning)) for word, meaning in re.findall(pattern, page)
    )


def entries(*lists):
    return sorted({(capfirst(term.word), term.meaning) for terms in lists for term in terms})


def test_the_manuals_file_is_up_to_date():
    assert glossary.PAGE.read_text("utf-8") == glossary.markdown(), glossary.__doc__


def test_the_manual_shows_each_term_once_as_the_games_word_it(stranger):
    page = stranger.client.get("/manual/glossary/").text
    assert shown(page, r"<p><strong>(.*?)\.</strong> (.*?)</p>") == entries(
        COURSE_TERMS, *registry.glossaries.values()
    )


@pytest.mark.parametrize("slug", registry.table_games)
def test_the_print_kit_has_a_games_terms_and_the_courses(stranger, slug):
    assert reverse(f"{slug}:print_glossary") in stranger.get("print_kit").text
    page = stranger.get(f"{slug}:print_glossary").text
    assert shown(page, "<dt>(.*?)</dt><dd>(.*?)</dd>") == entries(
        COURSE_TERMS, registry.glossaries[slug]
    )


def test_no_word_has_two_meanings():
    words = [word for word, _ in entries(COURSE_TERMS, *registry.glossaries.values())]
    assert len(words) == len(set(words))
