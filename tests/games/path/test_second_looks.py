from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import registry
from games.path import actions
from games.path.journeys import GAP_IN_TASKS, journeys_of
from games.play.puzzles import Judgement
from tests.games.path.sample import BLAMES_ANOTHER, TRACK, WRONG, Sample, answer, finish, onward

pytestmark = pytest.mark.usefixtures("sample")


def test_a_missed_idea_comes_back_after_a_gap_until_it_is_got_right_unaided(ana, time_machine):
    answer(ana, "and", 1, WRONG)
    finish(ana, "and")
    assert onward(ana) == "or"
    finish(ana, "or")
    assert onward(ana) == "and/4"
    assert "One more on <b>AND</b>" in ana.get("path_task", TRACK, "and", 4).text
    ana.post("path_hint", TRACK, "and", 4, second_look="on")
    answer(ana, "and", 4, second_look="on")
    assert onward(ana) == "not"
    time_machine.move_to(timezone.now() + timedelta(1))
    level, number = onward(ana).split("/")
    assert (level, number) != ("and", "4")
    answer(ana, level, number, second_look="on")
    assert not ana.person.misses.exists()


def test_a_wrong_answer_can_name_the_idea_at_fault(ana):
    answer(ana, "or", 1, BLAMES_ANOTHER)
    assert ana.person.misses.get().idea == "and"


@pytest.mark.parametrize("seed", range(4))
def test_what_comes_back_is_what_a_tally_by_hand_says(ana, monkeypatch, time_machine, seed):
    """`owed` has each idea that is missed, with its task and the tasks done since."""
    chance, owed, looks = Random(seed), {}, 0
    monkeypatch.setattr(registry, "tracks", {TRACK: Sample(("and", "or", "not", "if", "iff"))})

    def journey():
        return journeys_of(ana.person.pk, "lemmon")[TRACK]

    def play(step, second_look):
        turn, idea = actions.Turn(ana.person, step, timezone.now(), second_look), step.task.ideas[0]
        conduct = chance.choice(["right", "right", "wrong", "hint"])
        if conduct == "wrong":
            actions.note_answer(turn, Judgement(False, "", None))
        if conduct == "hint":
            actions.note_hint(turn)
        actions.note_answer(turn, Judgement(True, "", None))
        if conduct == "wrong" or (conduct == "hint" and second_look):
            owed[idea] = [step, 0]
        elif conduct == "right" and idea in due() and owed[idea][0] is not step:
            del owed[idea]
        for entry in () if second_look else owed.values():
            entry[1] += entry[0] is not step

    def due():
        return {idea for idea, (_, since) in owed.items() if since >= GAP_IN_TASKS}

    for _ in range(14):
        now = journey()
        assert {miss.idea for miss in now.misses} == set(owed)
        offer = now.onward(None)
        assert bool(offer) == bool(due())
        if offer:
            [step] = (each for _, each in now.returns if each.url == offer.url)
            assert step.task.ideas[0] in due()
            assert step is not owed[step.task.ideas[0]][0]
            play(step, second_look=True)
            looks += 1
            continue
        level = chance.choice(now.trail.stages[0].levels)
        actions.begin_again(ana.person, now.trail, level)
        for number in (1, 2, 3):
            play(now.trail.steps[level.slug, number], second_look=False)
        if chance.random() < 0.2:
            time_machine.move_to(timezone.now() + timedelta(1))
            owed.update((idea, [entry[0], GAP_IN_TASKS]) for idea, entry in list(owed.items()))
    assert looks
