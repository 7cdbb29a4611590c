from dataclasses import replace

import pytest

from games.engine.refusals import Illegal, Malformed, Refusal, Stale
from games.engine.table import REFEREE, Phase
from plainlang.engine import play
from plainlang.engine.actions import Fault, Late, Sealed
from plainlang.engine.legality import MAX_QUESTIONS
from plainlang.engine.lines import read_action
from plainlang.engine.scores import Reason, scores
from plainlang.engine.state import Ending, MatchStep
from tests.plainlang.engine.tables import (
    NORM,
    OPENING,
    after,
    match_of,
    outcomes,
    table,
    time_out,
    totals,
)

CHALLENGED = f"{OPENING} / 2 challenge A / 3 join challenger"
GUESSING = f"{CHALLENGED} / 2 solution ace; forbid b / 3 pass"
ASKING = f"{GUESSING} / 1 pass / 2 pass / 3 pass"
ONE_LEFT = f"{OPENING} / 2 forbid b"


@pytest.mark.parametrize(
    ("before", "line", "message"),
    [
        ("", "1 ask a > d", "opening has no question"),
        ("", "1 bonus a goal f", "no bonus"),
        ("", "1 force-out", "no goal yet"),
        ("", "2 challenge P", "no play"),
        ("", "4 resign", "no seat 4"),
        ("", "99 pass", "no seat 99"),
        ("", "1 end", "Only the host"),
        ("", "1 answer MORE", "Only the referee"),
        ("", "2 stall", "without the stalling rule"),
        ("", "2 late", "waiting for"),
        ("1 goal f", "2 permit Na", "Only a goal"),
        ("1 goal f", "2 permit z", "no sentence z"),
        ("1 goal f", "2 bonus a permit a", "two different"),
        ("1 goal f", "2 ask z > d", "no sentence"),
        ("1 goal f", "2 guess a > z", "no sentence"),
        ("1 goal f", "2 guess a > (b V c)", "OR among"),
        ("1 goal f", "2 pass", "still moving"),
        ("1 goal f", "2 challenge CP 1", "only one"),
        ("1 goal f / 2 resign", "2 challenge P", "has left"),
        (OPENING, "2 bonus b permit e", "three unmoved"),
        (OPENING, "2 challenge CA 4", "before the last"),
        (OPENING, "2 challenge CA", "before the last"),
        (OPENING, "2 challenge A 3", "names no other"),
        (ONE_LEFT, "3 ask a > d", "one letter left"),
        (f"{OPENING} / 2 challenge A", "1 join challenger", "already on a side"),
        (CHALLENGED, "1 solution ace", "no solution to hand in"),
        (CHALLENGED, "2 solution", "at least one"),
        (CHALLENGED, "2 solution ace; forbid z", "no sentence"),
        (f"{GUESSING} / 1 pass", "1 guess a > d", "already guessed"),
        (ASKING, "1 ask a > d", "not your turn"),
        (ASKING, "3 guess a > d", "classification-relational"),
        (ASKING, "3 pass", "classification-relational"),
        ("1 give-up", "1 give-up", "already agreed"),
        ("0 end", "1 goal f", "over"),
    ],
)
def test_refusals(before, line, message):
    state = table(before)
    with pytest.raises(Refusal, match=message):
        after(state, line)


@pytest.mark.parametrize("line", ["2 forbid b", "2 challenge P", "2 force-out"])
def test_an_action_from_a_page_that_missed_a_play_is_stale(line):
    state, action = table(OPENING), read_action(line)
    assert play.decide(state, replace(action, seen=4)).action == action
    with pytest.raises(Stale):
        play.decide(state, replace(action, seen=3))


@pytest.mark.parametrize(
    ("lines", "expected", "ranks"),
    [
        ("2 challenge P / 3 join mover / 1 solution ace / 3 pass", [10, 6, 6], "won lost lost"),
        ("2 challenge P / 3 join challenger / 1 pass", [6, 10, 8], "lost won middle"),
        ("2 challenge A / 3 join mover / 2 solution ace", [10, 6, 10], "won lost won"),
        ("2 ask a > d / 2 challenge A / 3 join mover / 2 pass", [10, 6, 10], "won lost won"),
        (
            "2 challenge CA 3 / 3 join mover / 2 solution ace; forbid b",
            [10, 6, 10],
            "won lost won",
        ),
        ("2 force-out / 1 pass / 2 pass / 3 solution ace", [6, 0, 8], "middle lost won"),
        (
            "2 force-out / 1 solution ace / 2 solution ace / 3 solution ace",
            [8, 8, 8],
            "drawn drawn drawn",
        ),
        ("2 challenge P / 1 resign / 3 join challenger", [0, 10, 8], "lost won middle"),
        ("2 challenge P / 3 resign / 1 solution ace", [10, 6, 0], "won middle lost"),
        (
            "2 challenge P / 3 join challenger / 1 solution ace / 1 resign",
            [0, 6, 6],
            "lost won won",
        ),
        ("2 challenge P", [6, 10, 6], "lost won lost"),
    ],
)
def test_scores_when_the_host_ends_the_match(lines, expected, ranks):
    state = table(f"{OPENING} / {lines} / 0 end")
    assert (totals(state), outcomes(state)) == (expected, ranks)


def test_a_score_is_the_sum_of_its_reasons():
    state = table(f"{GUESSING} / 2 late / 1 pass / 2 guess {NORM} / 3 pass")
    assert scores(state)[2].reasons == (
        Reason("Challenged, and sustained the burden of proof", 10),
        Reason("Found the norm", 25),
        Reason("Let a stall period run out", -1),
    )
    assert totals(state) == [6, 34, 6]


@pytest.mark.parametrize("lines", ["0 end", "1 give-up / 2 give-up / 3 give-up"])
def test_ended_before_a_challenge_there_is_no_result(lines):
    state = table(f"1 goal f / 2 guess {NORM} / {lines}")
    assert (state.phase, totals(state), outcomes(state)) == (Phase.FINISHED, [], "")
    assert play.view_for(state, None).match == state.match


def test_a_guess_already_handed_in_counts_when_the_match_is_ended():
    assert totals(table(f"{GUESSING} / 1 guess {NORM} / 0 end")) == [31, 10, 6]


def test_a_vote_to_give_up_stands_until_its_maker_plays():
    assert table("1 give-up / 2 give-up / 1 goal f").giving_up == {2}
    assert table("1 give-up / 2 give-up / 3 resign").ending is Ending.GIVEN_UP


def test_whoever_leaves_is_skipped_and_the_last_player_wins():
    state = table("1 resign / 2 goal f / 3 ask a > d / 3 removed", players=4)
    assert state.may_ask(4)
    assert after(state, "4 permit a").turn == 2
    state = after(state, "2 resign")
    assert (state.ending, outcomes(state)) == (Ending.DESERTED, "lost lost lost won")


def test_the_question_between_rounds_goes_round():
    state = table(ASKING)
    assert (state.phase, state.waiting) == (Phase.ANSWERING, {3})
    assert after(state, "3 resign").waiting == {1}
    assert after(state, "3 ask a > d / 1 pass / 2 pass / 3 pass").waiting == {1}


def test_the_clock_alone_brings_a_challenged_match_to_its_scores():
    state, steps = table(f"{OPENING} / 2 challenge P"), []
    while not state.finished:
        steps.append(state.step)
        state = time_out(state)
    assert steps == [
        MatchStep.JOINING,
        MatchStep.SOLVING,
        MatchStep.GUESSING,
        *[MatchStep.ASKING] * 3,
    ]
    assert (state.ending, totals(state)) == (Ending.GIVEN_UP, [6, 10, 6])


def test_simultaneous_writing_does_not_restart_the_clock():
    state = table(GUESSING)
    assert after(state, "1 pass / 2 resign").stage == state.stage


def test_a_stall_costs_a_point_a_period_until_the_player_acts():
    before = table(GUESSING, stall_seconds=60)
    state = after(before, "1 stall")
    assert (state.stalled, state.stage) == ({2, 3}, before.stage + 1)
    with pytest.raises(Illegal, match="already running"):
        after(state, "2 stall")
    state = time_out(state)
    assert (state.lates, state.removable(1)) == ({2: 1, 3: 1}, set())
    with pytest.raises(Illegal, match="two stall periods"):
        after(state, "1 remove 3")
    state = time_out(after(state, "2 pass"))
    assert (state.lates, state.removable(1), state.removable(3)) == ({2: 1, 3: 2}, {3}, set())
    acted = after(state, "3 pass")
    assert (acted.stalled, acted.removable(1), acted.stage) == (set(), set(), state.stage + 1)
    assert totals(after(state, f"2 remove 3 / 1 guess {NORM}")) == [31, 9, 0]


def test_periods_are_in_a_row_only_while_the_player_does_nothing():
    state = table("1 goal f / 2 late / 2 ask a > d / 2 late")
    assert (state.lates, state.removable(1)) == ({2: 2}, set())


def test_an_abandoned_stall_does_not_run_for_ever():
    state = table("2 stall", players=2, stall_seconds=60)
    while isinstance(state.silence(), Late):
        state = time_out(state)
    assert (state.lates, outcomes(time_out(state))) == ({1: 10}, "lost won")


def test_solitaire_counts_questions():
    state = table("1 ask a > d / 1 guess a > d / 1 ask .a > .f", players=1)
    with pytest.raises(Illegal, match="no mat"):
        after(state, "1 goal f")
    found = after(state, f"1 guess {NORM}")
    assert (totals(found), outcomes(found)) == ([4], "won")
    for line in ("1 give-up", "1 resign"):
        ended = after(state, line)
        assert (ended.finished, totals(ended), outcomes(ended)) == (True, [], "")


def test_a_question_about_an_unused_sentence_is_answered_like_any_other():
    match = match_of()
    state = play.start(replace(match, sentences={**match.sentences, "g": "unused"}), 1)
    state = after(state, "1 ask .ag > df / 1 ask .a > .g / 1 guess g > d")
    assert [str(each.reply) for each in state.exchanges] == ["N Y -", "Y N -", "MORE AND LESS"]


@pytest.mark.parametrize(
    ("question", "ruling", "words"),
    [
        ("ab > .d", "Y Y Y", "must list every condition, and it leaves out c and e"),
        (".ab > df", "N N Y", "is a condition. It lists exactly the norm's results."),
        (".ad > .f", "Y Y N", "conditions leave out d. The third answer is a dash"),
        (".ab > .d", "Y Y N", "From a and b the norm reaches d."),
    ],
)
def test_the_referee_is_told_why(question, ruling, words):
    state = table(f"1 ask {question} / 99 answer {ruling}", players=1, refereed=True)
    assert words in state.exchanges[0].verdict.reason


def test_questions_have_a_limit():
    state = table("1 ask a > d", players=1)
    with pytest.raises(Illegal, match="at most 500"):
        after(replace(state, exchanges=state.exchanges * MAX_QUESTIONS), "1 ask a > d")


def test_the_table_hears_the_computer_and_only_the_referee_is_corrected():
    state = table("1 goal f / 2 ask .ab > .f", refereed=True)
    assert (state.phase, state.waiting, state.exchanges) == (Phase.ANSWERING, {REFEREE}, ())
    assert play.view_for(state, REFEREE).pending.reply is None
    with pytest.raises(Illegal, match="Wait for the referee"):
        after(state, "2 permit a")
    with pytest.raises(Malformed, match="three answers"):
        after(state, "99 answer MORE")
    state = after(state, "99 answer Y Y Y")
    (heard,) = play.view_for(state, 2).exchanges
    assert (str(heard.reply), heard.ruling, heard.verdict) == ("Y Y N", None, None)
    assert play.view_for(state, 2).log[-1].action == Sealed(REFEREE)
    (told,) = play.view_for(state, REFEREE).exchanges
    assert told.verdict.error is Fault.WRONG_ANSWER
    assert "Ne" in told.verdict.reason
    assert play.view_for(after(state, "0 end"), 2).exchanges == (told,)


@pytest.mark.parametrize(
    ("guess", "ruling", "right"),
    [(NORM, "CONGRATULATIONS", True), ("a > (d & f)", "LESS", False), ("a > b", "MORE", False)],
)
def test_the_referee_rules_on_guesses(guess, ruling, right):
    state = table(f"1 goal f / 2 guess {guess} / 99 answer {ruling}", refereed=True)
    (exchange,) = state.exchanges
    assert exchange.verdict.sustained is right
    assert str(exchange.reply) in exchange.verdict.reason


@pytest.mark.parametrize("line", ["99 pass", "99 resign", "99 removed", "3 challenge P"])
def test_the_computer_answers_when_the_referee_does_not(line):
    state = table(f"1 goal f / 2 guess {NORM} / {line}", refereed=True)
    assert (state.pending, state.finders) == (None, {2})


def test_a_referee_who_has_left_is_not_waited_for():
    assert table("99 resign / 1 goal f / 2 ask a > d", refereed=True).waiting == {2}


def test_writing_is_sealed_until_all_is_in_and_marked_only_at_the_end():
    state = table(f"{CHALLENGED} / 2 solution ace; forbid b")
    assert play.view_for(state, 3).dispute.written == {2: Sealed(2)}
    assert play.view_for(state, 2).dispute.written == state.dispute.written
    state = after(state, f"3 pass / 1 guess {NORM}")
    view = play.view_for(state, 1)
    assert (view.dispute.written, view.dispute.verdicts) == (state.dispute.written, {})
    assert (view.guesses[1].reply, view.log[-1].reply, view.finders) == (None, None, set())
    assert play.view_for(after(state, "2 pass / 3 pass"), None).dispute.sustained == {2}
