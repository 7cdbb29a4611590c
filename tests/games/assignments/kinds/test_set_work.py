"""Puzzles, games and matches in a real assignment, as a student meets them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import registry
from games.actions import play
from games.actions.locks import reread
from games.assignments.actions import setting
from games.assignments.forms.importing import read_assignment
from games.assignments.models import Attempt, Extension, Work
from games.background import search_pools
from games.models import Room
from plainlang import shelf
from plainlang.actions import dealing
from plainlang.engine.actions import Guess
from plainlang.engine.lines import read_action
from tests import hours
from tests.courses import new_hour, signed_in
from tests.games.assignments.kinds.problems import do, here
from tests.tables import lobby

KEY, NORM = "library-card", "a > (b & (Nd > c))"
GIVE_UP = read_action("1 give-up")
SECRET = "An everyday rule"


@pytest.fixture
def student(students):
    return signed_in(students[0])


def set_problem(course, text, **settings):
    unsaved = read_assignment(f"Title: Week 1\n{text}", course, here)
    for name, value in {"published": True, **settings}.items():
        setattr(unsaved.assignment, name, value)
    return setting.create(course, *unsaved).problems.get()


def close(problem):
    problem.assignment.due_at = timezone.now() - timedelta(minutes=1)
    problem.assignment.save()


def start(student, problem):
    url = student.client.post(f"{problem.student_url()}play/").url
    return Room.objects.filter(code=url.split("/")[-2]).first()


@pytest.mark.parametrize("week", registry.ready_terms["Drafting"](""), ids=lambda week: week.name)
def test_every_problem_of_the_drafting_term_can_be_set(week):
    text = week.read_text("utf-8")
    assignment, problems = read_assignment(text, None, here)
    assert assignment.title.startswith(f"Drafting {week.name[0]}")
    assert text.count("Points:") == len(problems)
    assert sum(problem.points for problem in problems) == 10


def test_a_set_game_says_so_is_marked_as_it_ends_and_leads_back(
    course, student, teacher, django_capture_on_commit_callbacks
):
    problem = set_problem(course, "Play: VALIDITY\nCount: 2")
    assert "before your third turn" in student.client.get(problem.student_url()).text
    room = start(student, problem)
    assert start(student, problem) == room
    assert "For the assignment" in student.sees(room)
    assert "Back to the assignment" not in student.sees(room)
    with django_capture_on_commit_callbacks(execute=True):
        page = student.act(room, "resign").text
    assert f'href="{problem.student_url()}">Back to the assignment' in page
    assert "Play again" not in page
    assert student.post("rematch", room.code).status_code == 403
    assert Attempt.objects.get().reason == "You resigned this game, so it does not count."
    assert teacher.get("room", room.code).status_code == 200
    assert start(student, problem) != room


def test_a_move_in_a_set_game_asks_nothing_about_assignments(
    course, student, django_assert_max_num_queries
):
    room = start(student, set_problem(course, f"Match: {KEY}"))
    with django_assert_max_num_queries(50) as queries:
        assert student.act(room, "guess", guess="a > b").status_code == 200
    assert not [each for each in queries.captured_queries if "assignments_" in str(each["sql"])]


def ways_to_the_norm(visitor, rooms):
    pages = [visitor.get(f"plainlang:{name}", KEY) for name in ("match", "export_match")]
    pages += [visitor.get(f"plainlang:{name}", KEY) for name in ("answer_sheet", "copy_match")]
    pages += [visitor.get(name, r.code) for r in rooms for name in ("room", "replay", "record")]
    return [SECRET in page.text for page in pages]


def test_an_open_match_shows_nowhere_else_until_it_is_done_or_closed(course, student, ben, chi):
    rooms = [dealing.start_solitaire(each.person, KEY) for each in (student, ben)]
    for room in rooms:
        do(room, GIVE_UP)
    last_week = set_problem(course, f"Match: {KEY}")
    rooms.append(start(student, last_week))
    do(rooms[-1], GIVE_UP)
    close(last_week)
    assert all(ways_to_the_norm(student, rooms))

    problem = set_problem(course, f"Match: {KEY}")
    assert not any(ways_to_the_norm(student, rooms))
    assert student.get("room", dealing.start_solitaire(ben.person, KEY).code).status_code == 403
    refused = student.post("plainlang:play", match=KEY, solo="1", name="Ana")
    assert "An assignment closes" in refused.text
    table = lobby(chi, student, game="plainlang")
    assert "An assignment closes" in chi.post("start_room", table.code, match=KEY).text

    own = start(student, problem)
    do(own, Guess(1, NORM))
    assert SECRET in student.sees(own)
    assert "You had played or watched" in student.client.get(problem.student_url()).text
    assert all(ways_to_the_norm(student, rooms))


def test_chance_deals_no_match_that_is_set(course, students, monkeypatch):
    set_problem(course, f"Match: {KEY}")
    two = [shelf.entry(KEY), shelf.entry("scuffle")]
    monkeypatch.setattr(shelf, "shipped", lambda difficulty: two)
    alone = reread(dealing.start_solitaire(students[0].person, ""))
    assert alone.plainlang_setup.dealt == "scuffle"
    hours.begin(new_hour(course, "plainlang", options={}), students[1:4])
    assert hours.table_of(students[1]).room.plainlang_setup.dealt == "scuffle"


def test_a_match_has_one_game_unless_the_instructor_gives_another(course, students, teacher):
    student, problem = signed_in(students[0]), set_problem(course, f"Match: {KEY}", attempts=3)
    assert "You have one game" in student.client.get(problem.student_url()).text
    do(start(student, problem), GIVE_UP)
    assert start(student, problem) is None
    easier = read_assignment(f"Match: {KEY}\nPar: 99", course, here).problems[0]
    setting.edit_problem(problem, teacher.person, easier)
    assert start(student, problem) is None
    Extension.objects.create(assignment=problem.assignment, student=students[0], more_attempts=1)
    assert not play.catch_up(start(student, problem)).finished


def test_a_drawn_sequent_gets_no_hint_elsewhere_until_it_is_proved(course, students, monkeypatch):
    monkeypatch.setattr(search_pools, "compute_for", lambda request, make, *args: make(*args))
    student, other = map(signed_in, students[:2])
    problem = set_problem(course, "Puzzles: prove the sequent\nCount: 2")
    student.client.get(problem.student_url())
    puzzle = Work.objects.get().drawn["puzzle"]
    student.client.post(f"{problem.student_url()}draft/", {"proof": "1 (1) S A"})
    assert "1 (1) S A</textarea>" in student.client.get(problem.student_url()).text

    def hinted(visitor):
        return visitor.post("validity:hint", sequent=puzzle["sequent"]).status_code == 200

    assert (hinted(student), hinted(other)) == (False, True)
    student.client.post(f"{problem.student_url()}answer/", {"proof": puzzle["proof"]})
    assert hinted(student)
