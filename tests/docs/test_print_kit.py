import re
from collections import Counter
from html import unescape

from tests.plainlang.samples import FORM
from validity.engine.squares import BOX


def test_the_squares_are_those_of_the_box(stranger):
    page = stranger.get("validity:print_squares").text
    printed = re.findall(r'class="piece (\w+)"[^>]*><b>(.*?)</b>', page)
    assert len(printed) == 210
    assert Counter((colour, unescape(face).strip()) for colour, face in printed) == {
        (square.colour, square.glyph): count for square, count in BOX.items()
    }


def test_the_rule_card_gives_each_rules_squares_and_games(stranger):
    page = stranger.get("validity:print_rule_card").text.partition('class="derivation"')[2]
    rows = [unescape(re.sub("<.*?>", "", row)).split() for row in page.split("<tr>")[2:]]
    found = {row[0]: (row[1], row[-1]) for row in rows}
    assert len(found) == 19
    assert found["MTT"] == ("←e", "1–8")
    assert found["EE"] == ("Ve", "6–8")
    assert found["=I"] == ("=i", "8")
    assert rows[-2][:2] + rows[-2][-2:] == ["TI", "free", "4,", "7"]


def test_only_the_answer_sheet_has_the_norm(ana, stranger):
    made = ana.post("plainlang:new_match", **FORM | {"sentence_a": "the <sun> is out"})
    key = made.url.partition("?")[0].split("/")[-2]
    for visitor in (ana, stranger):
        handout = visitor.get("plainlang:handout", key).text
        assert "the &lt;sun&gt; is out" in handout
        assert re.findall('piece letter"><b>(.)', handout) == ["a", "b", "c"]
        assert not [each for each in ("THEN", FORM["note"], FORM["citation"]) if each in handout]
        assert ("/answer-sheet/" in handout) == (visitor is ana)
    assert stranger.get("plainlang:answer_sheet", key).status_code == 403
    answers = ana.get("plainlang:answer_sheet", key).text
    assert "IF a AND NOT b, THEN c" in answers
    assert ">a Nb<" in answers
    assert "<sun>" not in answers
