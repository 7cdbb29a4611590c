import pytest

from games.engine.refusals import Malformed
from rigornomic.actions import citizens, trackers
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
    assert trackers.read_value(Tracker(holds="number"), typed) == value


@pytest.mark.parametrize("typed", ["1,200", "NaN", "1e9", "9" * 16, "ten", "."])
def test_what_is_not_a_number(typed):
    with pytest.raises(Malformed, match="holds a number"):
        trackers.read_value(Tracker(holds="number"), typed)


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
