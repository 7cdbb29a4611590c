import re
from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from games import registry
from games.actions import erasure, people, sweeps
from games.courses.student_export import data_of
from games.engine.refusals import Stale
from games.engine.table import Outcome, Phase
from games.models import Person, Room
from games.path import actions
from games.path.models import Climb, Miss
from games.path.trails import trail_of
from tests.assignments import set_work
from tests.courses import signed_in
from tests.games.middleware.test_repeats import at_once
from tests.games.path.sample import TRACK, WRONG, answer, finish, onward, prove, stars
from tests.tables import Visitor, fresh

pytestmark = pytest.mark.usefixtures("sample")


def page(visitor, level, **query):
    return visitor.get("path_level", TRACK, level, **query).text


def states(visitor):
    return re.findall(r'data-state="(\w+)"', visitor.get("path").text)


def test_a_stranger_plays_at_once_and_is_told_why(stranger):
    assert onward(stranger) == "and"
    assert "Question and 1?" in page(stranger, "and")
    assert not Person.objects.exists()
    assert "It is &lt;not&gt; so." in answer(stranger, "and", 1, WRONG).text
    assert "Question and 1?" in page(stranger, "and")
    finish(stranger, "and")
    assert "Level complete" in page(stranger, "and")
    assert stars(Person.objects.get()) == {"and": 2}
    assert states(stranger) == ["done", "next", "later", "later", "later"]


def test_someone_who_jumps_ahead_carries_on_from_there(ana):
    finish(ana, "not")
    assert onward(ana) == "proof"
    assert states(ana) == ["later", "later", "done", "next", "later"]
    [place] = registry.places_on_path(ana.get("path").wsgi_request).values()
    assert (place.done, place.levels, place.title) == (1, 5, "A proof in lemmon")


@pytest.mark.second_pass
def test_no_task_is_skipped_and_none_counts_twice(ana):
    for number, second_look in ((3, ""), (4, ""), (3, "on")):
        assert answer(ana, "and", number, second_look=second_look).status_code == 409
    assert answer(ana, "and", 5).status_code == 404
    for junk in ("", "3", "-1", "\0", [0, 1]):
        assert answer(ana, "and", 1, junk).status_code == 422
    for option in (0, 0, WRONG):
        answer(ana, "and", 1, option)
    climb = ana.person.climbs.get()
    assert (climb.task, climb.run_stars, Miss.objects.count()) == (2, 3, 0)


def test_a_slip_that_is_sent_twice_counts_once(ana):
    finish(ana, "and")
    for level, number, look in (("or", 1, ""), ("and", 4, "on")):
        kept = []
        for _ in range(2):
            answer(ana, level, number, WRONG, second_look=look)
            kept.append(list(Miss.objects.order_by("pk").values()))
        assert kept[0] == kept[1]


def test_a_very_long_wrong_answer_is_not_kept(ana):
    assert "Not yet" in prove(ana, "(1) Q A\n" + f"(2) {'Q & ' * 40}Q A\n" * 40).text
    assert ana.person.climbs.get().answer == ""


def test_hints_come_one_at_a_time_and_cost_the_third_star(ana):
    first, last = (ana.post("path_hint", TRACK, "and", 1, hints_seen=n).text for n in (0, 1))
    assert ("nudge" in first, "Nearly" in first, "data-last" in first) == (True, False, False)
    assert ("Nearly" in last, "data-last" in last) == (True, True)
    finish(ana, "and")
    assert stars(ana.person) == {"and": 2}
    for option, best in ((0, 3), (WRONG, 3)):
        ana.post("path_begin", TRACK, "and")
        answer(ana, "and", 1, option)
        finish(ana, "and")
        assert stars(ana.person) == {"and": best}


def test_a_proof_is_kept_until_it_is_right_and_a_seen_answer_earns_one_star(ana):
    assert "Not yet" in prove(ana, "(1) Q & Q A").text
    assert "Q &amp; Q" in page(ana, "proof")
    assert "One answer" in ana.post("path_give_up", TRACK, "proof", 1).text
    prove(ana)
    assert stars(ana.person) == {"proof": 1}
    assert ana.post("path_give_up", TRACK, "and", 1).status_code == 409


def test_a_change_of_book_keeps_progress(ana):
    finish(ana, "and")
    answer(ana, "or", 1)
    ana.post("choose_textbook", textbook="forallx")
    assert "A proof in forallx" in ana.get("path").text
    assert states(ana)[:2] == ["done", "next"]
    assert "Question or 2?" in page(ana, "or")


def test_the_way_back_stays_on_the_site(ana):
    finish(ana, "and")
    assert "Back to your assignment" in page(ana, "and", back="/courses/")
    assert "elsewhere" not in page(ana, "and", back="//elsewhere.example/")


@pytest.mark.parametrize("outcome", [Outcome.WON, Outcome.LOST])
def test_a_game_is_coached_and_only_a_win_finishes_its_level(ana, outcome):
    assert ana.post("path_begin", TRACK, "game").url == ana.post("path_begin", TRACK, "game").url
    room = Room.objects.get(coached=True, validity_setup__game=3)
    assert "Hint 1.</b> Challenge." in ana.get("room", room.code).text
    Room.objects.update(phase=Phase.FINISHED, finished_at=timezone.now())
    ana.person.seats.update(outcome=outcome)
    steps = (step(fresh(room), ana.person.seats.get()) for step in registry.next_steps)
    assert next(filter(None, steps)).url == f"/path/{TRACK}/game/"
    assert ("Level complete" in page(ana, "game")) == (outcome == Outcome.WON)


@pytest.mark.second_pass
def test_two_tabs_that_answer_at_once_make_one_step(transactional_db):
    ana = Visitor("Ana")
    tabs = (ana, Visitor(person=ana.person))
    for option in (WRONG, 0):
        sent = at_once(*(partial(answer, tab, "and", 1, option) for tab in tabs))
        assert [each.status_code for each in sent] == [200, 200]
    assert (ana.person.climbs.get().task, ana.person.misses.get().since) == (2, 0)


def test_no_help_is_given_with_a_sequent_that_is_set(course, students):
    set_work(course, "Hints: closed", "Prove: R -> S, R |- S")
    player = signed_in(students[0])
    for route in ("path_hint", "path_give_up"):
        assert player.post(route, TRACK, "proof", 1).status_code == 403
    assert "Continue" in prove(player).text


@pytest.mark.second_pass
def test_progress_follows_a_guest_into_an_account(stranger):
    account = Person.objects.create(name="Dee", username="dee", password=make_password("pw"))
    owner = Visitor(person=account)
    finish(owner, "or")
    answer(owner, "and", 1, WRONG)
    for level in ("and", "or", "not"):
        answer(stranger, level, 1, WRONG)
        finish(stranger, level)
    first = account.climbs.get(level="or").earned_at
    stranger.post("sign_in", username="dee", password="pw")
    assert stars(account) == {"and": 2, "or": 3, "not": 2}
    assert account.climbs.get(level="or").earned_at == first
    assert "Stage complete" in page(stranger, "and")
    assert sorted(account.misses.values_list("idea", flat=True)) == ["and", "not", "or"]
    assert Person.objects.count() == 1


def test_an_answer_from_a_guest_who_has_just_signed_in_is_refused(ana):
    step = trail_of(registry.tracks[TRACK], "lemmon").steps["and", 1]
    turn = actions.Turn(ana.person, step, timezone.now())
    people.adopt(Person.objects.create(name="Ana", username="ana"), ana.person)
    with pytest.raises(Stale, match="Reload"):
        actions.note_hint(turn)


def test_a_students_progress_is_exported_and_erased(teacher, students):
    answer(signed_in(students[0]), "and", 1, WRONG)
    kept = data_of(students[0])["path"]
    assert (kept["levels"][0]["level"], kept["ideas_missed"][0]["idea"]) == ("and", "and")
    erasure.erase(students[0], teacher.person)
    assert not Climb.objects.exists()
    assert not Miss.objects.exists()


def test_only_a_guest_who_finished_nothing_is_swept_away(ana, ben, chi, students, time_machine):
    finish(ana, "and")
    answer(chi, "and", 4, WRONG, second_look="on")
    for visitor in (ana, ben, signed_in(students[0])):
        answer(visitor, "or", 1, WRONG)
    sweeps.sweep()
    assert Climb.objects.count() == 4
    time_machine.move_to(timezone.now() + timedelta(31))
    sweeps.sweep()
    assert not Person.objects.filter(pk__in=[ben.person.pk, chi.person.pk]).exists()
    assert (Climb.objects.count(), Miss.objects.count()) == (3, 2)
