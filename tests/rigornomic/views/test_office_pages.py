from rigornomic.actions import trials
from tests.rigornomic.poobahs import randomness, rule_true, short, stasis_office, state


def post(world, name, office, action, **data):
    code = world.game.code
    return world.browser(name).post("rigornomic:office", code, office.pk, action=action, **data)


def page(world, name, office):
    return world.browser(name).get("rigornomic:office", world.game.code, office.pk).text


def test_an_impeachment_and_an_election_by_their_forms(world):
    office, ben = stasis_office(world.at("2027-02-01T10:00:00-08:00")), world.citizen("Ben")
    assert 'value="temporary"' not in page(world, "Ada", office)
    post(world, "Ada", office, "impeach")
    post(world, "Ada", office, "vote", form="no")
    assert "Unpopularity 1, of 6 needed" in page(world, "Ada", office)
    assert post(world, "Ada", office, "temporary").status_code == 409
    post(world, "F", office, "temporary")
    post(world, "Ben", office, "petition")
    assert 'value="petition"' not in page(world, "Ben", office)
    text = page(world.at("2027-02-06T10:00:00-08:00"), "Ada", office)
    assert text.index(f'id="candidate-{ben.pk}"') == text.index('id="candidate-')
    post(world, "Ada", office, "ballot", citizen=ben.pk)
    assert "You have named Ben" in page(world, "Ada", office)
    world.at("2027-02-09T00:00:00-08:00")
    assert "Ben" in world.browser("Ada").get("rigornomic:offices", world.game.code).text
    assert state(office) == ("filled", ["Ben"])


def test_the_succession_is_edited_by_buttons(world):
    office, ada = stasis_office(world), world.citizen("Ada")
    post(world, "F", office, "add", citizen=ada.pk)
    moved = post(world, "F", office, "move", citizen=ada.pk, place=1)
    assert moved.url.endswith(f"#successor-{ada.pk}")
    assert short(office.succession) == ["Ada", "F"]
    post(world, "F", office, "cut", citizen=world.citizen("F").pk)
    assert short(office.succession) == ["Ada"]


def test_the_record_shows_what_is_owed_and_what_was_drawn(world):
    case, poobah = world.do("Ada", trials.file, "Hats are red."), world.browser("F")
    code = world.game.code
    assert 'value="draw"' in page(world, "F", randomness(world))
    assert 'value="draw"' not in world.browser("Ada").get("rigornomic:draws", code).text
    poobah.post("rigornomic:draws", code, action="draw", kind="case", subject=case.pk)
    text = poobah.get("rigornomic:draws", code).text
    assert "from Frankenstein, Ben, Cy, Dee, Eve" in text
    assert "by hand" in text
    post(world, "F", randomness(world), "give_order")
    assert world.citizen("F").standing_order


def test_a_refused_use_of_the_power_keeps_its_choices(world):
    rule_true(world)
    office, rule = stasis_office(world), world.game.rules.get(origin=110)
    refused = post(world, "F", office, "power", use="wipe", rules=[rule.pk], understood="on")
    assert refused.status_code == 409
    assert refused.context["power_form"]["rules"].value() == [str(rule.pk)]
    post(world, "F", office, "power", use="mutable", rules=[rule.pk], understood="on")
    assert world.game.rules.get(origin=110).mutable


def test_bad_input_gets_a_message_and_changes_nothing(world):
    office, before = stasis_office(world), world.game.last_entry
    for action in ("ballot", "add", "cut", "move", "vote", "draw", "power"):
        for value in ("\0", "9" * 30, "987654"):
            fields = dict.fromkeys(("citizen", "place", "form", "kind", "subject", "rules"), value)
            assert "banner error" in post(world, "F", office, action, **fields).text
    assert world.game.last_entry == before
