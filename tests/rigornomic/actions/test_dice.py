import re

import pytest

from games.engine.refusals import Malformed
from games.lib.form_tokens import new_token
from rigornomic.actions import dice
from rigornomic.law.tracker_values import read_edit
from rigornomic.models.trackers import Tracker
from rigornomic.ruleset.dice import Dice
from rigornomic.ruleset.effects import read_amount


@pytest.mark.parametrize(
    ("typed", "read"),
    [("2d6+1", Dice(2, 6, 1)), ("D20", Dice(1, 20, 0)), (" 3 d 8\u00a0\u2013 2", Dice(3, 8, -2))],
)
def test_dice_as_people_type_them(typed, read):
    assert Dice.read(typed) == read == Dice.read(str(read))


@pytest.mark.parametrize("minus", "\u2013\u2015\u2212\u2796\uff0d")
def test_whatever_is_a_minus_in_a_tracker_is_one_in_dice_and_awards(minus):
    assert read_edit(Tracker(holds="number"), f"{minus}5").value == read_amount(f"{minus}5") == "-5"
    assert Dice.read(f"d6{minus}5").bonus == -5


@pytest.mark.parametrize("typed", ["", "6", "0d6", "101d6", "d1", "d1000001", "2 2d6", "d6+"])
def test_dice_that_cannot_be_rolled(typed):
    with pytest.raises(Malformed):
        Dice.read(typed)


def test_a_roll_is_logged_with_every_face(world):
    rule_id = world.game.rules.first().pk
    entry = world.do("Ada", dice.roll, "100d2-3", purpose="luck", rule_id=rule_id)
    total, shown = re.search(r"got (\d+) \(the dice showed (.*)\)", entry.effect).groups()
    faces = [int(face) for face in shown.split(", ")]
    assert (len(faces), set(faces), sum(faces) - 3) == (100, {1, 2}, int(total))


@pytest.mark.second_pass
def test_a_pick_sent_twice_is_made_once(world):
    game, ada = world.game, world.browser("Ada")
    fields = {"pick-options": "Red\nBlue", "pick-purpose": "hats", "token": new_token()}
    fields["pick-rule"] = game.rules.first().pk
    for _ in range(2):
        ada.post("rigornomic:dice", game.code, action="pick", **fields)
    effect = game.entries.get(event="dice.rolled").effect
    assert re.fullmatch("Ada drew “(Red|Blue)” at random from “Red”, “Blue”, for: hats", effect)
    assert effect in ada.get("rigornomic:dice", game.code).text
