import operator
from contextlib import nullcontext
from datetime import timedelta
from threading import Barrier

import pytest
from django.http import QueryDict
from django.utils import timezone

from games import registry
from games.daily import actions, choosing, days
from games.daily.models import Entry, Puzzle
from games.play.problem_kinds import Verdict
from plainlang import shelf
from tests.assignments import set_work
from tests.courses import new_hour
from tests.games.daily.solving import at_desk, begin, result, solve
from tests.games.middleware.test_repeats import at_once
from tests.tables import fresh
from validity.plugin.problems.textbooks import goal_of

GAMES = ["validity", "plainlang"]


def problem_on(entry):
    content = entry.puzzle.content
    if entry.room:
        return f"Match: {content['key']}\nPar: 20"
    goal = goal_of(content["lemmon"]["problem"])
    return f"Prove: {goal.book.show_sequent(goal.sequent).replace('P', 'T')}"


def test_nothing_repeats_until_the_pool_is_used_up(db):
    plugin = registry.daily_puzzles["plainlang"]
    count = len(plugin.pool())
    chosen = [
        choosing.puzzle_for(plugin, days.today() + n * days.DAY, lambda *_: [8]).subject
        for n in range(count + 3)
    ]
    assert count >= 30
    assert set(chosen[:count]) == set(plugin.pool())
    assert chosen[count:] == chosen[:3]


def test_every_proof_can_be_done_in_par_from_its_opening_in_each_book():
    plugin = registry.daily_puzzles["validity"]
    assert len(plugin.pool()) >= 60
    for subject in plugin.pool():
        content = plugin.make(subject, operator.call)
        for book in registry.textbooks:
            problem, given = plugin.problem(content, book), plugin.opening(content, book)
            goal = goal_of(problem)
            written = [line.formula for line in goal.book.review(given, goal.system, True)]
            assert set(written) == set(goal.sequent.premisses)
            answer = QueryDict(mutable=True)
            rest = plugin.model(content, book).splitlines()[len(written) :]
            answer["proof"] = "\n".join([given, *rest])
            assert plugin.kind.judge(problem, answer).verdict is Verdict.RIGHT
            assert plugin.par(content, book) == len(written + rest) <= 12


@pytest.mark.second_pass
def test_two_processes_that_choose_at_once_keep_one_puzzle(transactional_db, monkeypatch):
    monkeypatch.setattr(choosing, "_making", nullcontext())
    both_searching = Barrier(2)

    def choose(count):
        def compute(*_):
            both_searching.wait(10)
            return [count]

        return choosing.puzzle_for(registry.daily_puzzles["plainlang"], days.today(), compute)

    first, second = at_once(lambda: choose(8), lambda: choose(16))
    assert first.content == second.content == Puzzle.objects.get().content


@pytest.mark.second_pass
@pytest.mark.parametrize("game", GAMES)
def test_setting_todays_puzzle_takes_it_away(ana, ben, chi, course, game):
    done, going = begin(ana, game), begin(ben, game)
    solve(ana, done)
    set_work(course, problems=problem_on(done))

    other = begin(chi, game).puzzle
    assert other.subject != done.puzzle.subject
    assert begin(ana, game) == done
    assert "answers" not in result(ana, done).context
    actions.sweep()
    assert not going.room or fresh(going.room).finished
    if not going.room:
        assert at_desk(ben, going, "daily_hint", proof="").status_code == 409
    assert begin(ben, game).puzzle == other


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("head", ["Opens: 2027-04-01\nDue: 2027-04-08", "Minutes: 30", None])
def test_work_that_is_not_open_yet_is_kept_back_without_a_sign(ana, ben, course, game, head):
    going = begin(ana, game)
    set_work(course, head or "", problem_on(going), published=bool(head))
    assert begin(ben, game).puzzle.subject != going.puzzle.subject
    assert begin(ana, game) == going
    at_desk(ana, going, "daily_give_up")
    assert "makes par" not in result(ana, going).text


def test_closed_work_frees_its_puzzle_unless_someone_has_longer(ana, course, students):
    entry = begin(ana)
    work = set_work(course, "Due: 2027-03-01", problem_on(entry))
    assert not choosing.set_among([entry.puzzle.subject])
    work.extensions.create(student=students[0], due_at=timezone.now() + timedelta(days=3))
    assert choosing.set_among([entry.puzzle.subject, "another"]) == {entry.puzzle.subject: True}


@pytest.mark.second_pass
def test_a_sequent_that_was_drawn_for_a_student_is_set(course, students):
    problem = set_work(course).problems.get()
    for student, drawn in zip(students, ({"subject": "12"}, {"subject": "p"}, None), strict=False):
        problem.works.create(student=student, part=1, drawn=drawn)
    assert choosing.set_among(["12", "q"]) == {"12": True}


def test_a_set_puzzle_is_taken_away_however_many_others_are_unfinished(
    ana, ben, course, clock, monkeypatch
):
    monkeypatch.setattr(actions, "BATCH", 1)
    yesterdays = begin(ana)
    clock.shift(days.DAY)
    set_work(course, problems=problem_on(begin(ben, "plainlang")))
    actions.sweep()
    assert Entry.objects.get() == yesterdays


def test_a_set_puzzle_that_has_left_the_pool_is_replaced_too(ana, ben, course, monkeypatch):
    entry = begin(ana)
    set_work(course, problems=problem_on(entry))
    rest = set(entry.plugin.pool()) - {entry.puzzle.subject}
    monkeypatch.setattr(entry.plugin, "pool", lambda: rest)
    assert begin(ben).puzzle.subject in rest


def test_an_hours_matches_are_never_used_until_it_ends(ana, course):
    free, *listed = shelf.daily_pool()
    hour = new_hour(course, "plainlang", options={"matches": [free, *listed]})
    refused = ana.post("daily_game", "plainlang")
    assert "no puzzle today" in refused.text
    assert not Entry.objects.exists()
    hour.stage = "ended"
    hour.save()
    new_hour(course, "plainlang", options={"matches": listed}, stage="open")
    assert begin(ana, "plainlang").puzzle.content["key"] == free
