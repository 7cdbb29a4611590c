from datetime import timedelta

import pytest

from games.actions import erasure, people, sweeps
from games.courses.student_export import data_of
from games.daily import actions
from games.daily.models import Entry, Puzzle
from games.models import Person, Placing, Room
from tests.courses import new_hour, record_game, signed_in
from tests.games.daily.solving import at_desk, begin, model, result, solve, streak
from tests.tables import Visitor, fresh

GAMES = ["validity", "plainlang"]


def test_looking_stores_nothing_and_runs_no_search(stranger, searches):
    assert "New puzzles in <b>12\xa0hours" in stranger.get("daily").text
    for game in GAMES:
        assert ">Play<" in stranger.get("daily_game", game).text
    assert not searches
    assert not (Person.objects.exists())
    assert not (Puzzle.objects.exists())


@pytest.mark.parametrize("game", GAMES)
def test_everyone_has_one_go_at_the_same_puzzle(stranger, ben, game, searches):
    entry = begin(stranger, game)
    searches.clear()
    assert begin(ben, game).puzzle == entry.puzzle
    assert begin(Visitor(person=entry.person), game) == entry
    assert not searches
    solve(stranger, entry)
    assert begin(stranger, game) == entry
    assert streak(stranger) == 1
    assert streak(ben) == 0
    assert Room.objects.count() == (2 if entry.room else 0)


def test_a_proof_is_scored_and_pasted_without_its_answer(ana):
    entry = begin(ana)
    given = entry.plugin.opening(entry.puzzle.content, "lemmon")
    for _ in range(2):
        assert "Not yet" in at_desk(ana, entry, "daily_answer", proof=given).text
        assert "Add this line" in at_desk(ana, entry, "daily_hint", proof=given).text
    assert at_desk(ana, entry, "daily_answer", proof=" ").status_code == 422
    solve(ana, entry)
    assert at_desk(ana, entry, "daily_give_up")["HX-Redirect"] == entry.get_absolute_url()
    page = result(ana, entry)
    head, score, *rows, link = page.context["pasted"].splitlines()
    assert head == "Moothall daily · VALIDITY · 10 Mar 2027"
    assert score == f"Score {entry.par + 2} · par {entry.par}"
    assert "".join(rows) == "🟦" * (entry.par - 1) + "🟥🟨🟩"
    assert link == "http://testserver/daily/"
    assert "2 over par" in page.text


@pytest.mark.second_pass
def test_a_draft_is_short_and_has_nothing_that_a_database_refuses(ana):
    entry = begin(ana)
    assert at_desk(ana, entry, "daily_draft", proof="P\0").status_code == 200
    for route in ("daily_draft", "daily_answer", "daily_hint"):
        assert "at most 10,000" in at_desk(ana, entry, route, proof="P" * 10_001).text
    assert Entry.objects.get().drafts == {"lemmon": "P"}


def test_another_tabs_draft_cannot_take_the_place_of_the_answer(ana, monkeypatch):
    entry, finish = begin(ana), actions.finish

    def after_another_tab(*arguments):
        actions.write(entry, "forallx", "nonsense")
        finish(*arguments)

    monkeypatch.setattr(actions, "finish", after_another_tab)
    solve(ana, entry)
    assert result(ana, entry).context["entry"].textbook == "lemmon"


def test_a_match_is_scored_and_leads_back(ana):
    entry = begin(ana, "plainlang")
    assert f"Par {entry.par}" in ana.sees(entry.room)
    ana.act(entry.room, "guess", guess="a > b")
    solve(ana, entry)
    assert entry.get_absolute_url() in ana.sees(entry.room)
    assert result(ana, entry).context["pasted"].splitlines()[1:3] == [
        f"Score 2 · par {entry.par}",
        "🟥🟩",
    ]


def test_giving_up_is_a_result_and_no_streak(ana):
    proof, match = begin(ana), begin(ana, "plainlang")
    at_desk(ana, proof, "daily_give_up")
    ana.act(match.room, "give-up")
    solve(ana, proof)
    assert "An answer that makes par" in result(ana, proof).text
    assert all("Not solved" in result(ana, each).context["pasted"] for each in (proof, match))
    assert streak(ana) == 0


def test_a_second_device_carries_on_in_the_same_book(ana):
    ana.client.cookies["textbook"] = "forallx"
    entry = begin(ana)
    half = "\n".join(model(entry).splitlines()[:-1])
    for text, verdict in ((model(entry), "You have reached the goal"), (half, "The goal is")):
        assert verdict in at_desk(ana, entry, "daily_draft", proof=text).json()["verdict"]
    laptop = Visitor(person=ana.person)
    assert result(laptop, entry).context["task"].editor.text == half
    laptop.client.cookies["textbook"] = "lemmon"
    assert result(laptop, entry).context["par"] == entry.puzzle.content["lemmon"]["par"]
    solve(ana, entry)
    assert "On par" in result(laptop, entry).text


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_counts_for_the_day_that_it_was_begun(ana, ben, clock, game):
    solve(ana, begin(ana, game))
    clock.shift(timedelta(hours=35, minutes=55))
    late, too_late = begin(ana, game), begin(ben, game)
    clock.shift(timedelta(minutes=10))
    assert "Finish yesterday" in ana.get("home").text
    assert streak(ana) == 1
    solve(ana, late)
    solve(ana, begin(ana, game))
    assert streak(ana) == 3
    assert "2-day streak" in result(ana, late).context["pasted"]

    clock.shift(timedelta(days=1))
    solve(ben, too_late)
    sweeps.sweep()
    assert not ben.person.daily_entries.exists()


def test_a_lapsed_match_is_stopped(ana, clock):
    entry = begin(ana, "plainlang")
    clock.shift(timedelta(days=2))
    sweeps.sweep()
    assert fresh(entry.room).finished
    assert "Your turn" not in ana.get("home").text


def test_results_follow_a_guest_but_give_no_second_try(ana, clock):
    account = Visitor(person=Person.objects.create(name="Ana", username="ana"))
    solve(ana, begin(ana))
    clock.shift(timedelta(days=1))
    at_desk(ana, begin(ana), "daily_give_up")
    solve(ana, begin(ana, "plainlang"))
    clock.shift(timedelta(minutes=1))
    solve(account, begin(account))
    unfinished = begin(account, "plainlang")
    people.adopt(account.person, ana.person)
    kept = account.person.daily_entries.order_by("day", "game").values_list("game", "solved")
    assert list(kept) == [("validity", True), ("plainlang", True), ("validity", False)]
    assert fresh(unfinished.room).finished
    assert streak(account) == 2


def test_a_students_results_are_exported_and_erased(teacher, students):
    phone = signed_in(students[0])
    solve(phone, begin(phone))
    begin(phone, "plainlang")
    exported = data_of(students[0])["daily"]
    assert [(each["game"], each["solved"]) for each in exported] == [
        ("plainlang", False),
        ("validity", True),
    ]
    erasure.erase(students[0], teacher.person)
    assert not Entry.objects.exists()


def test_it_is_closed_at_a_graded_table(course, students):
    phone = signed_in(students[0])
    entry = begin(phone)
    table = record_game(new_hour(course), {students[0]: ""})
    Placing.objects.filter(table=table).update(live=True)
    refused = [
        result(phone, entry),
        phone.post("daily_game", "plainlang"),
        at_desk(phone, entry, "daily_hint", proof=""),
    ]
    assert [each.status_code for each in refused] == [403] * 3


def test_a_proof_opens_on_an_empty_line_under_its_premisses(ana):
    page = ana.client.get(begin(ana, "validity").get_absolute_url())
    task = page.context["task"]
    assert (len(task.editor.text.splitlines()), task.editor.next_depth) == (len(task.given), 0)
