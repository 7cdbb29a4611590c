import json
import re
from html import unescape

import pytest

from plainlang.engine.matchfile import read_match
from plainlang.models.matches import AuthoredMatch
from tests.assignments import at_desk, post, set_work
from tests.courses import enrol, instructor, new_course, signed_in
from tests.plainlang.samples import FORM
from tests.tables import Visitor

pytestmark = pytest.mark.django_db

LEASE = "If the rent is late and the roof is sound or the flat is empty, the lease ends."
PROBLEM = f"Normalise: The lease\nProvision: {LEASE}\n"


class Bench:
    def __init__(self, provision="", visitor=None, terms=""):
        self.visitor, self.terms, self.work = visitor or Visitor(), terms, ""
        self.tap("")
        if provision:
            self.tap("split", provision=provision)

    def send(self, action=""):
        fields = {"work": self.work, "action": action, "terms": self.terms}
        return self.visitor.post("plainlang:workbench_step", **fields)

    def tap(self, action, **typed):
        if typed:
            self.work = json.dumps(json.loads(self.work) | {"typed": typed})
        answer = self.send(action).json()
        self.work, self.readings, self.html = answer["work"], answer["readings"], answer["html"]
        return unescape(self.html)


def test_a_case_settles_the_reading_and_can_be_taken_back():
    bench = Bench(LEASE)
    asked = bench.tap("go read")
    assert re.findall('<mark[^>]*><span class="connective">(.*?)<', asked) == ["and", "or"]
    ends = []
    for answer in (0, 1):
        ends += re.findall('data-act="finish (.*?)"', bench.tap(f"answer {answer}"))
        assert "Decide this case" in bench.tap("back 0")
    assert sorted(ends) == ["((a & b) V c) > d", "(a & (b V c)) > d"]


def test_a_sentence_can_occur_twice_and_kept_readings_follow_their_letters():
    bench = Bench("If it is wet, play stops. If it rains, the covers go on.")
    bench.tap("add", own="b > d")
    assert "IF a, THEN b. IF a, THEN c." in bench.tap("go mark", **{"same-29": "a"})
    assert bench.readings == "b > c"
    bench.tap("go mark", **{"word-a": "<i>it</i> rains"})
    assert "&lt;i&gt;it&lt;/i&gt; rains" in bench.html
    assert "IF a, THEN b. IF a, THEN c." in bench.html


def test_prose_with_no_if_asks_for_its_result_and_blames_no_other_word():
    bench = Bench("The rent is late or the flat is empty unless the roof is sound.")
    assert "Tap the word where the result begins" in bench.html
    assert ' lit"' not in bench.html
    assert ' lit"' in Bench("If it is wet, the play is stopped or the match is lost.").html


def test_a_refusal_keeps_what_was_typed():
    bench = Bench()
    shown = bench.tap("split", provision="x" * 10_001)
    assert "the limit is 10,000" in shown
    assert "x" * 10_001 in shown
    bench.tap("split", provision=LEASE)
    bench.tap("go read")
    shown = bench.tap("add", own="a > z")
    assert "There is no sentence “z”" in shown
    assert "a > z" in shown


@pytest.mark.parametrize("bad", [None, "\ud800", [[9, 2, "OR"]], [[0, 1, []]], {"a": 1}, 1e99, [7]])
def test_damaged_work_is_shown_or_refused(bad):
    bench = Bench(LEASE)
    bench.tap("go read")
    good = json.loads(bench.work)
    for key in good:
        bench.work = json.dumps(good | {key: bad})
        assert bench.send("look").status_code in (200, 400)


def test_the_editor_keeps_several_readings_and_their_words(ana):
    more = {"other_reading": "a > b", "other_reading_4": "b > c", "provision": LEASE}
    refused = ana.post("plainlang:new_match", **FORM | more, ambiguous="unless")
    assert "does not have the words “unless”" in refused.text
    ana.post("plainlang:new_match", **FORM | more, ambiguous="sound {or} the\nand")
    match = read_match(AuthoredMatch.objects.get().text)
    assert (len(match.other_readings), match.ambiguous) == (2, ("sound {or} the", "and"))


def test_the_editor_is_told_of_doubtful_words():
    cut = Visitor().post("plainlang:split_provision", provision="Cats or dogs may stay.").json()
    assert cut["doubts"] == [["Cats ", "or", " dogs may stay."]]


def test_in_a_paper_it_serves_only_that_papers_own_problem():
    course = new_course(instructor("Ida"))
    phone = signed_in(enrol(course, "Ana Abe")[0])
    homework, paper = (set_work(course, head, PROBLEM) for head in ("", "Minutes: 30"))

    def embedded(assignment):
        page = at_desk(phone, "get", "work", assignment).text
        return Bench(visitor=phone, terms=re.search('data-terms="(.*?)"', page)[1])

    others = [Bench(LEASE, phone), embedded(homework)]
    post(phone, "open_paper", paper)
    assert [bench.send().status_code for bench in others] == [403, 403]
    assert phone.get("plainlang:workbench").status_code == 403
    bench = embedded(paper)
    assert "the roof is sound" in bench.tap("split", provision="If x, then y.")
    for reading in ("a > d", "b > d"):
        bench.tap(f"keep {reading}")
    assert bench.readings == "b > d"
