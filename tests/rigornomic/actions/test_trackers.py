from decimal import Decimal

import pytest

from games.engine.refusals import Malformed
from rigornomic.actions import citizens, trackers
from rigornomic.law import tracker_values
from rigornomic.models.citizens import Participation
from rigornomic.models.trackers import Tracker


def create(world, name="Points", holds="number", per_citizen=True, **options):
    rule_id = world.game.rules.get(number=110).pk
    return world.do(
        "Ada",
        trackers.create,
        name=name,
        holds=holds,
        per_citizen=per_citizen,
        rule_id=rule_id,
        **options,
    )


@pytest.mark.parametrize(
    ("typed", "value"),
    [("", "0"), ("-0", "0"), ("+100", "100"), ("\u22123.50", "-3.5"), ("\u00a0.5 ", "0.5")],
)
def test_a_number_is_written_one_way(typed, value):
    assert tracker_values.read_value(Tracker(holds="number"), typed) == value


@pytest.mark.parametrize("typed", ["1,200", "NaN", "1e9", "9" * 16, "ten", "."])
def test_what_is_not_a_number(typed):
    with pytest.raises(Malformed, match="holds a number"):
        tracker_values.read_value(Tracker(holds="number"), typed)


def test_choices_and_citizens(world):
    hat = create(world, "Hat", "choice", choices=["Red", "Blue"], initial="red")
    king = create(world, "King", "citizen", per_citizen=False)
    assert hat.initial == "Red"
    world.do("Ben", trackers.edit, king.pk, None, "eve", version=0, comment="Crowned")
    assert king.cells.get().value == "Eve"
    assert world.game.entries.last().effect == "Ben changed King from empty to Eve: Crowned"
    with pytest.raises(Malformed):
        world.do("Ben", trackers.edit, king.pk, None, "Zed", version=1, comment="Who?")
    world.refused("Ben", trackers.edit, hat.pk, None, "Blue", version=0, comment="Whose?")


def test_two_edits_from_one_value_do_not_overwrite_unseen(world):
    points = create(world)
    place = ("rigornomic:tracker_value", world.game.code, points.pk, world.citizen("Eve").pk)
    edit = {"action": "edit", "version": 0}
    assert world.browser("Ben").post(*place, value="5", comment="Won", **edit).status_code == 302
    late = world.browser("Cy").post(*place, value="7", comment="My reason", **edit)
    assert late.status_code == 409
    assert "it is now 5" in late.text
    assert 'value="My reason"' in late.text
    assert 'name="version" value="1"' in late.text
    assert points.cells.get().value == "5"
    world.browser("Cy").post(*place, action="edit", version=1, value="12", comment="Both")
    assert "<bdi>12</bdi>" in world.browser("Cy").get("rigornomic:trackers", world.game.code).text


def test_a_retired_tracker_keeps_its_values_and_frees_its_name(world):
    points, eve = create(world), world.citizen("Eve")
    world.do("Ben", trackers.edit, points.pk, eve.pk, "3", version=0, comment="Won")
    twin = {"name": "POINTS", "holds": "text", "per_citizen": True, "rule_id": points.rule_id}
    world.refused("Ben", trackers.create, **twin)
    page = ("rigornomic:tracker", world.game.code, points.pk)
    world.browser("Ben").post(*page, action="retire", comment="Repealed")
    world.refused("Ben", trackers.edit, points.pk, eve.pk, "4", version=1, comment="More")
    assert "<bdi>3</bdi>" in world.browser("Ben").get(*page).text
    assert world.do("Ben", trackers.create, **twin).name == "POINTS"


def test_the_dormant_edit_nothing(world):
    points = create(world, per_citizen=False)
    world.do("Ben", citizens.fiat, Participation.DORMANT)
    world.refused("Ben", trackers.edit, points.pk, None, "1", version=0, comment="Mine")


def test_the_form_makes_a_tracker(world):
    game = world.game
    rule = game.rules.first().pk
    fields = {"action": "create", "name": "Hat", "holds": "choice", "per_citizen": "no"}
    ada, page = world.browser("Ada"), ("rigornomic:new_tracker", game.code)
    assert "only once" in ada.post(*page, choices="Red\nred", rule=rule, **fields).text
    ada.post(*page, choices="Red\r\n\r\n Blue ", rule=rule, **fields)
    assert game.trackers.get(per_citizen=False).choices == ["Red", "Blue"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(typed, "12") for typed in ("+5", " + 5", "\uff0b\uff15", "12", "=12")],
        *[(f"{dash}5", "2") for dash in ("-", "- ", "\u2013", "\u2014", "\u2212", "\uff0d")],
        ("=-5", "-5"),
        ("= \u2013 5", "-5"),
        ("+.25", "7.25"),
    ],
)
def test_a_sign_means_a_change(typed, value):
    edit = tracker_values.read_edit(Tracker(holds="number"), typed)
    assert Decimal(edit.value) + 7 * edit.adds == Decimal(value)


@pytest.mark.parametrize("typed", ["", "=", "+", "+-5", "5+", "7-5", "+1,200"])
def test_what_is_no_change(typed):
    with pytest.raises(Malformed):
        tracker_values.read_edit(Tracker(holds="number"), typed)


def test_two_additions_at_once_both_count(world):
    points, eve = create(world, initial="7"), world.citizen("Eve")
    for name, typed in (("Ben", "+5"), ("Cy", "\u20132")):
        world.do(name, trackers.edit, points.pk, eve.pk, typed, version=0, comment="Earned")
    assert world.game.entries.last().effect == "Cy changed Eve's Points from 12 to 10 (-2): Earned"
    with pytest.raises(Malformed, match="15 digits"):
        world.do("Ben", trackers.edit, points.pk, eve.pk, "+" + "9" * 15, version=2, comment="All")


def test_several_values_change_together_or_not_at_all(world):
    points, ada, eve = create(world), world.citizen("Ada"), world.citizen("Eve")
    world.do("Dee", citizens.fiat, Participation.DORMANT)
    ben, page = world.browser("Ben"), ("rigornomic:tracker_values", world.game.code, points.pk)
    form = {"action": "edit", "comment": "Round 1", "seen": world.game.last_entry, "others": "+1"}
    form |= {f"for_{ada.pk}": "+5", f"for_{eve.pk}": "9"}
    assert "holds a number" in ben.post(*page, **form | {f"for_{eve.pk}": "x"}).text
    assert ben.post(*page, **form | {f"for_{eve.pk}": "+0", "comment": ""}).status_code == 200
    assert not points.cells.exists()

    world.do("Cy", trackers.edit, points.pk, eve.pk, "4", version=0, comment="First")
    late, seen = ben.post(*page, **form), world.game.last_entry
    assert late.status_code == 409
    assert "it is now 4" in late.text
    assert f'name="seen" value="{seen}"' in late.text
    assert points.cells.count() == 1

    assert ben.post(*page, **form | {"seen": seen}).status_code == 302
    values = dict(points.cells.values_list("citizen__name", "value"))
    assert values == {"Ada": "5", "Eve": "9", "Frankenstein": "1", "Ben": "1", "Cy": "1"}
    assert world.game.last_entry == seen + 5

    too_much = {ada.pk: "+1", eve.pk: "+" + "9" * 15}
    with pytest.raises(Malformed):
        world.do("Ben", trackers.edit_many, points.pk, too_much, seen=seen + 5, comment="More")
    assert points.cells.get(citizen=ada).value == "5"
