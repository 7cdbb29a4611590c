"""Opening questions, and challenges on which the norm is staked."""

import pytest

from games.engine.refusals import Illegal, Malformed
from games.engine.table import REFEREE, Phase
from plainlang.engine import play
from plainlang.engine.records import play_through, read_record, write_record
from plainlang.engine.state import Ending, MatchStep
from plainlang.plugin.referee import TASKS
from tests.plainlang.engine.tables import NORM, after, outcomes, table, time_out, totals

ASK = "ask .a > .d"


def opening(lines="", rounds=2, **options):
    return table(lines, opening_questions=rounds, **options)


def test_each_player_asks_guesses_or_passes_in_each_round_and_then_seat_1_opens():
    state = opening()
    for line in (f"1 {ASK}", "2 pass", "3 guess a > d", "1 pass", f"2 {ASK}", "3 pass"):
        assert (state.step, state.phase) == (MatchStep.OPENING, Phase.MOVING)
        assert state.waiting == {int(line[0])}
        state, stage = after(state, line), state.stage
        assert state.stage > stage
    assert (state.step, state.waiting, len(state.exchanges)) == (MatchStep.MOVING, {1}, 3)
    with pytest.raises(Illegal, match="opening questions are over"):
        after(state, f"1 {ASK}")
    assert after(state, "1 goal f").may_ask(2)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("1 goal f", "after the opening questions"),
        ("1 force-out", "after the opening questions"),
        ("2 challenge P", "after the opening questions"),
        (f"2 {ASK}", "not your turn"),
        ("2 pass", "not your turn"),
        ("1 solution a", "asking their opening questions"),
        ("1 silent", "asking their opening questions"),
    ],
)
def test_nothing_else_can_be_done_meanwhile(line, why):
    with pytest.raises(Illegal, match=why):
        opening(line)


def test_finding_the_norm_ends_the_questions_and_scores_as_usual():
    state = opening(f"1 pass / 2 guess {NORM}", players=2)
    assert (state.step, state.waiting) == (MatchStep.MOVING, {1})
    assert totals(after(state, "1 goal d / 2 challenge P / 1 solution ab")) == [10, 31]


def test_running_out_of_time_is_a_pass():
    state = time_out(opening())
    assert (state.waiting, state.gone) == ({2}, {})


def test_a_stall_costs_points_until_the_player_asks():
    state = time_out(opening("2 stall", stall_seconds=60))
    assert (state.lates, state.waiting) == ({1: 1}, {1})
    assert not after(state, f"1 {ASK}").stalled


@pytest.mark.parametrize(
    ("lines", "step", "turn"),
    [
        ("1 resign", MatchStep.OPENING, 2),
        ("1 pass / 2 pass / 3 resign", MatchStep.MOVING, 1),
        ("1 pass / 3 resign / 2 pass", MatchStep.MOVING, 1),
        ("1 pass / 1 resign / 2 pass / 3 pass", MatchStep.MOVING, 2),
    ],
)
def test_a_player_who_leaves_is_skipped(lines, step, turn):
    state = opening(lines, rounds=1)
    assert (state.step, state.waiting) == (step, {turn})


def test_the_last_player_left_wins_and_giving_up_has_no_result():
    assert outcomes(opening("1 resign", players=2)) == "lost won"
    given_up = opening("1 give-up / 2 give-up", players=2)
    assert (given_up.ending, totals(given_up)) == (Ending.GIVEN_UP, [])


def test_the_referee_answers_each_before_the_next_is_asked():
    state = opening(f"1 {ASK}", refereed=True)
    assert state.waiting == {REFEREE}
    assert play.view_for(state, 1).log[-1].reply is None
    with pytest.raises(Illegal, match="Wait for the referee"):
        after(state, "1 pass")
    for line in ("99 answer Y Y N", "99 pass", "99 resign", "1 resign"):
        answered = after(state, line)
        assert (answered.waiting, len(answered.exchanges)) == ({2}, 1)


def test_solitaire_has_neither_option():
    assert opening(players=1, staked_challenges=True) == table(players=1)


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        ("1 goal d / 2 challenge P / 3 join mover / 1 solution ab / 3 pass", [10, 6, 6]),
        ("1 goal d / 2 challenge P / 3 join challenger / 1 pass", [6, 6, 8]),
        (
            "1 goal d / 2 forbid a / 3 challenge CP 1 / 1 join mover / 1 pass / 2 pass",
            [6, 31, 6],
        ),
        ("1 goal d / 2 challenge A / 3 join mover / 2 pass", [10, 6, 10]),
        ("1 goal a / 2 challenge P / 3 join challenger / 1 pass", [6, 35, 8]),
        ("1 goal d / 2 forbid a / 3 challenge P / 1 join mover / 1 pass / 2 pass", [6, 31, 10]),
        ("1 goal d / 2 force-out / 1 pass / 2 pass / 3 pass", [6, 25, 6]),
    ],
)
def test_only_a_challenger_who_is_wrong_loses_the_stake(ending, scores):
    assert totals(opening(f"1 pass / 2 guess {NORM} / {ending}", staked_challenges=True)) == scores


def test_a_record_names_the_options_only_when_they_are_on():
    names = ["Ana", "Ben"]
    state = opening(f"1 {ASK} / 2 pass / 0 end", players=2, staked_challenges=True)
    text = write_record(state, names)
    assert "opening questions: 2\nstaked challenges: yes\n" in text
    assert list(play_through(read_record(text)))[-1] == state
    with pytest.raises(Malformed, match="Line 4: Opening questions take from 1 to 10 rounds"):
        read_record(text.replace("questions: 2", "questions: many"))
    assert write_record(table(players=2), names).splitlines()[3:] == [""]


def test_the_referee_command_takes_both_options():
    actions = [f"1 guess {NORM}", "1 goal d", "2 permit e", "1 challenge P", "2 solution ab"]
    question = {"norm": NORM, "players": 2, "actions": actions}
    replay = TASKS["plainlang.replay"]
    assert replay(question)["refused"] == 1
    assert replay(question | {"opening_questions": 0})["refused"] == 1
    question["opening_questions"] = 1
    assert replay(question)["scores"] == [31, 10]
    assert replay(question | {"staked_challenges": True})["scores"] == [6, 10]
    for wrong in (-1, 11, "2", True):
        with pytest.raises(Malformed, match=r"pening.questions"):
            replay(question | {"opening_questions": wrong})
