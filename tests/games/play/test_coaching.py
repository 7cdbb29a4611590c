"""A coached game holds a flub until its maker has thought again."""

import pytest

from games import registry
from games.actions import coaching, erasure, opponents, play
from games.background import jobs, search_pools
from games.courses.student_export import data_of
from games.engine.pool import SearchFailed
from games.engine.refusals import Illegal
from games.lib.form_tokens import new_token
from games.models import HeldMove, Job
from games.registry import plugin_of
from plainlang.engine.lines import read_action
from tests.tables import Visitor, fresh
from tests.validity.table import OPTIONS, move

pytestmark = pytest.mark.second_pass

WARNING = "That would be a flub"
TOKEN = new_token()
SQUARES = "- & v -> -> x x x y y y i i e"


@pytest.fixture(autouse=True)
def searches_here(monkeypatch):
    monkeypatch.setattr(search_pools, "compute", lambda _, function, *args: function(*args))


@pytest.fixture
def room(ana, monkeypatch):
    game = registry.table_games["validity"]
    monkeypatch.setattr(game, "easy_options", {**OPTIONS, "check_steps": True, "squares": SQUARES})
    return play.catch_up(fresh(opponents.start_game(ana.person, "validity", coached=True)))


def look():
    Job.objects.exclude(kind=coaching.JOB).delete()
    assert jobs._run_next(jobs.Priority.MOVE)


def played(room):
    return fresh(room).last_event - room.last_event


def flub(ana, room, **data):
    """No row can hold `e i`."""
    if not played(room):
        for line in ("1 necessary e", "2 reject y"):
            action = plugin_of(room).event_model(action=line).read().action
            play.perform(fresh(room), action, line)
    assert move(ana, room, "i", "necessary 1 right", **data).status_code == 200


def answer(visitor, room, choice):
    return visitor.post("held_move", room.code, **{choice: HeldMove.objects.latest("pk").pk})


def test_a_safe_move_is_played_once_with_no_word(ana, room):
    for _ in range(2):
        assert "The coach is looking" in move(ana, room, "y", "reject", token=TOKEN).text
    assert not played(room)
    look()
    assert move(ana, room, "y", "reject", token=TOKEN, seen=0).status_code == 200
    assert (played(room), HeldMove.objects.count()) == (1, 0)
    assert Job.objects.filter(kind="computer").exists()


def test_a_flub_waits_on_every_device_of_its_maker_and_can_be_taken_back(ana, room, outsider):
    flub(ana, room, token=TOKEN)
    look()
    laptop = Visitor(person=ana.person)
    assert "After your move no proof is possible" in laptop.sees(room)
    assert WARNING not in outsider.sees(room)
    assert move(laptop, room, "y", "reject").status_code == 409
    assert answer(outsider, room, "take_back").status_code == 403
    for _ in range(2):
        assert WARNING not in answer(ana, room, "take_back").text
    assert answer(laptop, room, "play").status_code == 409
    flub(ana, room, token=TOKEN)
    assert (played(room), Job.objects.count()) == (2, 0)
    ana.act(room, "resign")
    assert "A coached game, with 1 move taken back" in ana.sees(room)
    assert ">coached<" in ana.get("replay", room.code).text
    assert "right i" not in ana.get("record", room.code).text


def test_a_flub_can_be_played_anyway_once(ana, room):
    flub(ana, room)
    assert answer(ana, room, "play").status_code == 409
    look()
    for _ in range(2):
        assert WARNING not in answer(ana, room, "play").text
    assert played(room) == 3
    assert answer(ana, room, "take_back").status_code == 409


def test_a_students_moves_taken_back_are_exported_and_erased(teacher, students):
    room = opponents.start_game(students[0].person, "validity", coached=True)
    held = {"after": 1, "action": "1 reject x", "warning": WARNING}
    room.held_moves.create(seat=1, token=TOKEN, taken_back=True, **held)
    assert data_of(students[0])["games"][0]["moves_taken_back"] == [held]
    erasure.erase(students[0], teacher.person)
    assert not HeldMove.objects.exists()


def test_an_illegal_move_is_refused_at_once(ana, room):
    assert move(ana, room, "w", "reject").status_code == 409
    assert not HeldMove.objects.exists()


def test_a_move_that_play_has_left_behind_is_dropped(ana, room):
    move(ana, room, "y", "reject")
    ana.act(room, "claim stuck", seen=0)
    look()
    assert (played(room), HeldMove.objects.count()) == (1, 0)


def test_if_the_search_fails_the_move_is_played(ana, room, monkeypatch):
    def fail(*arguments):
        raise SearchFailed

    monkeypatch.setattr(search_pools, "compute", fail)
    flub(ana, room)
    look()
    assert played(room) == 3


def test_only_so_many_moves_are_taken_back(ana, room, monkeypatch):
    monkeypatch.setattr(coaching, "MOST_TAKEN_BACK", 1)
    for status in (200, 409):
        flub(ana, room)
        look()
        assert answer(ana, room, "take_back").status_code == status
    assert answer(ana, room, "play").status_code == 200


def test_it_is_closed_to_someone_who_may_have_no_aid(ana, room, monkeypatch):
    flub(ana, room)
    look()
    monkeypatch.setattr(registry, "aid_bans", [lambda person, subject: "You sit a paper."])
    assert WARNING not in ana.sees(room)
    for refused in (answer(ana, room, "take_back"), move(ana, room, "y", "reject")):
        assert (refused.status_code, "You sit a paper." in refused.text) == (403, True)
    with pytest.raises(Illegal, match="You sit a paper"):
        opponents.start_game(ana.person, "plainlang", coached=True)
    ana.act(room, "resign")
    assert ana.post("rematch", room.code).status_code == 409
    ana.post("rematch", room.code, uncoached=1)
    assert not fresh(room).next_room.coached


def test_plain_language_warns_unless_an_assignment_has_set_the_match(ana, monkeypatch):
    game = registry.table_games["plainlang"]
    monkeypatch.setattr(game, "easy_options", {"match": "allen-1", "opening_questions": 0})
    room = fresh(opponents.start_game(ana.person, "plainlang", coached=True))
    ana.act(room, "play", place="goal", letter="a", seen=0)
    look()
    assert "No solution can reach that goal" in ana.sees(room)
    answer(ana, room, "play")
    assert game.fold(fresh(room)).plays == (read_action("1 goal a"),)
    bans = [lambda person, subject: "It is set." * (subject == "match:allen-1")]
    monkeypatch.setattr(registry, "aid_bans", bans)
    assert "It is set." in ana.act(room, "play", place="goal", letter="d", seen=1).text


def test_nobody_else_can_sit_at_a_coached_table(ana, ben, room, monkeypatch):
    assert opponents.start_game(ana.person, "validity") != room
    assert opponents.start_game(ana.person, "validity", coached=True) == room
    ana.act(room, "resign")
    monkeypatch.setattr("games.access.why_no_computers", lambda room: "It cannot start.")
    ana.post("rematch", room.code)
    rematch = fresh(room).next_room
    assert (rematch.coached, rematch.in_lobby) == (True, True)
    assert "for its host alone" in ben.post("join_room", rematch.code, accept=1).text
    assert ben.post("join_room", rematch.code, name="Ben").status_code == 403
