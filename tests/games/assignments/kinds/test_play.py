import pytest

from games.actions import opponents, play, rooms
from games.actions.locks import changing, reread
from games.assignments.kinds.play import Play
from games.limits import quotas
from games.play.problem_kinds import Flaw, Verdict
from games.registry import plugin_of
from plainlang.engine.lines import read_action as plain_action
from tests.courses import enrol, signed_in
from tests.games.assignments.kinds.problems import check, do, marked
from tests.validity.table import REDUCTIO, SELF_IMPLICATION, SQUARES
from validity.engine.actions import HandIn
from validity.engine.lines import read_action

KIND = Play()
REJECTS = [f"{n % 2 + 1} reject {square}" for n, square in enumerate("wwwwvv")]
COMPLETED = ["1 necessary -", "2 necessary 1 right i"]


@pytest.fixture
def ana(students):
    return students[0].person


def validity_game(player, lines, result="finish"):
    """On a known deal. A pair is a seat with its proof."""
    content = check(KIND, "validity", Result=result).content
    content["setup"] |= {"deal": "picked", "squares": SQUARES}
    room = KIND.begin(content, player)
    do(room, *(read_action(line) if isinstance(line, str) else HandIn(*line) for line in lines))
    return marked(KIND, content, room)


def test_a_problem_is_read_however_it_is_typed():
    clean = check(KIND, "VALIDITY", Against="student", Result="not lose", Game="1", Rules="MTT, CP")
    assert clean.statement == (
        "Win or draw 1 game of VALIDITY against the student computer. "
        "Conditionals: MPP, MTT, CP (Game 1); Practising MTT and CP"
    )
    typed = {"Against": "Student.", "Result": "Don’t lose", "Game": "game 1", "Rules": "cp and mt"}
    assert check(KIND, "Validity", **typed) == clean
    assert check(KIND, "plain-language", Count="3").parts == 3


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("chess", {}, "“VALIDITY”"),
        ("validity", {"Against": "wizard"}, "“novice”, “student” and “expert”"),
        ("validity", {"Result": "win"}, "“finish” and “not lose”"),
        ("validity", {"Game": "9"}, "from 1 to 8"),
        ("validity", {"Rules": "UE"}, "Game 2 has no deals that need UE"),
        ("validity", {"Rules": "magic"}, "not a rule"),
        ("plain language", {"Game": "2"}, "PLAIN LANGUAGE has no “Game”"),
    ],
)
def test_a_flaw_names_its_line(text, options, words):
    with pytest.raises(Flaw, match=words) as raised:
        check(KIND, text, **options)
    assert raised.value.option == next(iter(options), "")


def test_games_begin_under_fair_play_and_nobody_can_remove_the_computer(students):
    content = check(KIND, "validity", Against="expert", Game="1", Rules="MTT").content
    room = play.catch_up(reread(KIND.begin(content, students[0].person)))
    state = plugin_of(room).fold(room)
    assert (state.game, state.no_padding, bool(state.mat.necessary)) == (1, True, True)
    assert [seat.strength for seat in room.seated] == ["", "expert"]
    removing = signed_in(students[0]).post("remove_player", room.code, room.computers[0].pk)
    assert removing.status_code == 403

    room = reread(KIND.begin(check(KIND, "plain language").content, students[0].person))
    state = plugin_of(room).fold(room)
    assert (state.opening_questions, state.staked_challenges) == (4, True)


LOST_LATE = [*REJECTS, "1 challenge complete", "1 pass"]
WON = [*COMPLETED, "1 challenge complete", (1, REDUCTIO)]
HOLLOW = ["1 necessary i", "2 claim stuck", "1 agree", (1, SELF_IMPLICATION), (2, SELF_IMPLICATION)]


@pytest.mark.parametrize(
    ("lines", "result", "reason"),
    [
        (WON, "not lose", "You won."),
        (["2 resign"], "not lose", "You won."),
        (LOST_LATE, "finish", "You lost, but you played the game out."),
    ],
)
def test_a_game_that_counts(ana, lines, result, reason):
    marking = validity_game(ana, lines, result)
    assert (marking.verdict, marking.reason) == (Verdict.RIGHT, reason)


@pytest.mark.parametrize(
    ("lines", "result", "reason"),
    [
        (LOST_LATE, "not lose", "You lost this game,"),
        ([*REJECTS, "1 resign"], "finish", "You resigned"),
        ([*REJECTS, "1 challenge complete", "1 resign"], "finish", "You resigned"),
        ([*REJECTS[:4], "1 challenge complete", "1 pass"], "finish", "before your third turn"),
        (HOLLOW, "finish", "hollow draw"),
        (HOLLOW, "not lose", "hollow draw"),
    ],
)
def test_a_game_that_does_not_count_says_why(ana, lines, result, reason):
    marking = validity_game(ana, lines, result)
    assert (marking.verdict, len(marking.mistakes)) == (Verdict.WRONG, 1)
    assert reason in marking.reason


def test_being_removed_does_not_count_and_a_stopped_game_goes_to_the_instructor(ana):
    content = check(KIND, "validity").content
    room = reread(KIND.begin(content, ana))
    rooms.remove(room, room.seated[0])
    assert marked(KIND, content, room).mistakes == ["Was removed"]
    with changing(KIND.begin(content, ana)) as room:
        rooms.stop(room)
    assert marked(KIND, content, room).verdict is Verdict.UNDECIDED


@pytest.mark.parametrize(
    ("asks", "votes", "mistakes"),
    [(4, "12", ["Gave up"]), (4, "21", []), (0, "21", ["Lost at once"])],
)
def test_plain_language_needs_questions_and_no_first_vote_to_give_up(ana, asks, votes, mistakes):
    content = check(KIND, "plain language").content
    content["setup"]["match"] = "free-coffee"
    room = KIND.begin(content, ana)
    opening = ["1 ask a > b" if asks else "1 pass", "2 pass"] * 4
    lines = [*opening, "1 goal a", "2 challenge P", "1 pass", *(f"{n} give-up" for n in votes)]
    do(room, *map(plain_action, lines))
    assert list(marked(KIND, content, room).mistakes) == mistakes


def test_a_class_at_one_address_is_held_up_by_no_quota(course, monkeypatch, settings):
    settings.QUOTA_SCALE = 1
    monkeypatch.setattr(quotas, "ROOMS", quotas.Quota("rooms", "3/hour", "1/hour", "1/day"))
    monkeypatch.setattr(quotas, "QUEUED_JOBS", 1)
    monkeypatch.setattr(quotas, "COMPUTER_GAMES_AT_ONCE", 1)
    content = check(KIND, "plain language").content
    with quotas.counting("192.0.2.1"):
        for student in enrol(course, "Ana", "Ben", "Chi"):
            opponents.start_game(student.person, "validity")
            assert not KIND.begin(content, student.person).host
            assert not KIND.begin(check(KIND, "validity").content, student.person).host
        with pytest.raises(quotas.OverQuota, match="You have reached"):
            KIND.begin(content, student.person)
