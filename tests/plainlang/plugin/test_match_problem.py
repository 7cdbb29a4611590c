from dataclasses import replace

import pytest

from games.engine.refusals import OverBudget
from games.play.problem_kinds import Flaw, Verdict
from plainlang import shelf
from plainlang.actions import dealing, matches
from plainlang.engine.actions import Guess
from plainlang.engine.lines import read_action
from plainlang.models.matches import Audience, Visibility
from plainlang.plugin.match_problem import FindTheNorm
from plainlang.search import par
from tests.courses import instructor, new_course
from tests.games.assignments.kinds.problems import check, do, marked

KIND = FindTheNorm()
NORM = "a > (b & (Nd > c))"
QUESTION, FINDING = read_action("1 ask a > b"), Guess(1, NORM)


def write(author, title="House rules", visibility=Visibility.PRIVATE, like="library-card"):
    match = replace(shelf.library()[like], title=title)
    return matches.create(author.person, match, "", Audience(visibility), like).key


@pytest.mark.parametrize("text", ["library-card", "Library card", "“the LIBRARY card”."])
def test_a_library_match_is_named_by_key_or_title_and_gets_the_same_par(text):
    checked = check(KIND, text)
    assert checked == check(KIND, "library-card")
    assert (
        checked.statement == "Find the norm of “The library card” within 15 questions and guesses"
    )
    assert "needs 6 to 9" in checked.note
    assert "Anyone can play" in checked.note


def test_a_par_is_asked_for_and_never_guessed_when_the_search_runs_out(monkeypatch):
    monkeypatch.setattr(par, "SECONDS", 0)
    with pytest.raises(OverBudget):
        par.computers_counts(shelf.library()["stolen-laptop"])
    with pytest.raises(Flaw, match="Give one") as raised:
        check(KIND, "stolen-laptop")
    assert raised.value.option == "Par"
    assert check(KIND, "stolen-laptop", Par="30").content["par"] == 30


@pytest.mark.parametrize("typed", ["0", "501", "ten"])
def test_a_par_must_be_reachable(typed):
    with pytest.raises(Flaw, match="from 1 to 500"):
        check(KIND, "library-card", Par=typed)


def test_only_the_courses_own_instructors_matches_can_be_named(course, teacher, ana):
    key, strangers = write(teacher), write(ana, "The library card", Visibility.PUBLIC)
    assert check(KIND, "house rules", course).content["key"] == key
    assert check(KIND, "The library card", course).content["key"] == "library-card"
    for text, where in [(strangers, course), (key, None), (key, new_course(instructor("Max")))]:
        with pytest.raises(Flaw, match="no such match"):
            check(KIND, text, where)
    second = write(teacher, like="free-coffee")
    with pytest.raises(Flaw, match=second):
        check(KIND, "House rules", course)
    assert check(KIND, second, course).content["key"] == second


@pytest.mark.parametrize(
    ("actions", "verdict", "reason"),
    [
        ([FINDING], Verdict.RIGHT, "You found the norm with one guess. The par is 3."),
        ([QUESTION, Guess(1, "a > b"), FINDING], Verdict.RIGHT, "in 3 questions"),
        ([*[QUESTION] * 3, FINDING], Verdict.WRONG, "in 4 questions and guesses. The par is 3."),
        ([read_action("1 give-up")], Verdict.WRONG, "before you found"),
        ([read_action("1 resign")], Verdict.WRONG, "before you found"),
    ],
)
def test_a_game_is_marked_against_the_par(ana, actions, verdict, reason):
    content = check(KIND, "library-card", Par="3").content
    room = KIND.begin(content, ana.person)
    do(room, *actions)
    marking = marked(KIND, content, room)
    assert marking.verdict is verdict
    assert reason in marking.reason
    assert "this match before" not in marking.reason


def test_whoever_has_seen_the_match_can_do_it_and_the_marking_says_so(ana):
    do(dealing.start_solitaire(ana.person, "library-card"), read_action("1 give-up"))
    content = check(KIND, "library-card").content
    room = KIND.begin(content, ana.person)
    do(room, FINDING)
    marking = marked(KIND, content, room)
    assert marking.verdict is Verdict.RIGHT
    assert marking.reason.endswith("You had played or watched this match before.")


def test_a_problem_outlasts_a_change_to_its_private_match(course, teacher, ana, ben):
    key = write(teacher)
    content = check(KIND, "House rules", course).content
    matches.revise(key, shelf.library()["free-coffee"], "", Audience(Visibility.PRIVATE))
    rooms = [KIND.begin(content, ana.person)]
    matches.delete(key)
    rooms.append(KIND.begin(content, ben.person))
    for room in rooms:
        do(room, FINDING)
        assert marked(KIND, content, room).verdict is Verdict.RIGHT
    assert check(KIND, "House rules", course, content, Par="9").content == content | {"par": 9}


def test_playing_any_match_alone_does_not_lead_into_set_work(ana):
    room = KIND.begin(check(KIND, "library-card").content, ana.person)
    assert dealing.start_solitaire(ana.person, "library-card") == room
    assert dealing.start_solitaire(ana.person, "") != room
