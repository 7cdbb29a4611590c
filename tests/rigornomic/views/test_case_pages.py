import re

from rigornomic.actions import trials
from rigornomic.models.cases import Decision
from rigornomic.models.games import Game
from tests.rigornomic import court
from tests.rigornomic.court import fresh, state
from tests.tables import Visitor


def post(world, name, case, action, **data):
    code = world.game.code
    return world.browser(name).post("rigornomic:case", code, case.number, action=action, **data)


def test_a_cfj_goes_from_filing_to_appeal_through_its_pages(world):
    filing = {"claim": "Hats are <b>red</b>.\r\n", "defendants": [world.citizen("Cy").pk]}
    response = world.browser("Ada").post("rigornomic:new_case", world.game.code, **filing)
    case = world.game.cases.get()
    assert response.url == case.get_absolute_url()
    page = court.page(world, "Ada", case)
    assert "&lt;b&gt;red" in page
    assert "Frankenstein, the Poobah of Randomness, must draw its judge" in page
    assert 'value="draw"' not in page
    assert 'value="draw"' in court.page(world, "F", case)

    assert post(world, "Ada", case, "draw").status_code == 409
    post(world, "F", case, "draw")
    [judge] = court.names([fresh(world, case).judge])
    assert "goes dormant and is replaced" in court.page(world, judge, case)
    post(world, judge, case, "accept")
    post(world, judge, case, "reason", reasoning="First thoughts.")
    assert "First thoughts.</textarea>" in court.page(world, judge, case)
    post(
        world, judge, case, "decide", decision="true", effect="nullification", reasoning="Plainly."
    )
    assert "In force as a nullification" in court.page(world, "Ada", case)

    post(world, "Cy", case, "vote", form="no")
    assert "1 of the 5 needed" in court.page(world, "Ada", case)
    post(world, "Cy", case, "appeal")
    assert state(world, case) == ("appealed", "true")


def test_a_refused_filing_keeps_its_text_and_shows_the_pool(world):
    ada, code = world.browser("Ada"), world.game.code
    others = [world.citizen(name).pk for name in ("F", "Ben", "Cy", "Dee", "Eve")]
    response = ada.post("rigornomic:new_case", code, claim="All mine.", defendants=others)
    assert response.status_code == 409
    assert "All mine.</textarea>" in response.text
    assert 'id="no-judges">' in response.text
    for bad in ({"claim": "\0"}, {"claim": "x" * 50_001}, {"defendants": "9" * 5000}):
        filing = {"claim": "So.", "reasoning": "Kept.", **bad}
        assert "Kept.</textarea>" in ada.post("rigornomic:new_case", code, **filing).text
    assert not world.game.cases.exists()


def test_contesting_an_entry_drafts_a_cfj_about_it(world):
    ada, game = world.browser("Ada"), world.game
    entry = game.entries.last()
    response = ada.get("rigornomic:new_case", game.code, contest=entry.number)
    assert f"log entry {entry.number} was not allowed" in response.text
    assert "The rules, they aren&#x27;t a&#x27;changin&#x27;!" in response.text
    token = re.search(r'name="token" value="(.+?)"', response.text)[1]
    for _ in range(2):
        ada.client.post(response.wsgi_request.get_full_path(), {"claim": "No.", "token": token})
    assert game.cases.get().contested == entry
    assert game.cases.get().rules.get() == entry.rule
    for number in ("x", "0", "9" * 30):
        assert ada.get("rigornomic:new_case", game.code, contest=number).status_code == 404


def test_a_verdict_that_is_incomplete_or_late_keeps_its_reasoning(world):
    case = court.heard(world)
    verdict = {"effect": "precedent", "reasoning": "Long thought."}
    page = post(world, "Ben", case, "decide", **verdict).text
    assert "Choose a verdict" in page
    assert "Long thought.</textarea>" in page
    world.at("2027-01-22T10:00:00-08:00")
    response = post(world, "Ben", case, "decide", decision="true", **verdict)
    assert response.status_code == 409
    assert "Long thought.</textarea>" in response.text
    assert "This form is incomplete" in post(world, "Ben", case, "vote", form="?").text


def test_the_docket_has_those_in_force_with_the_latest_verdict_first(world):
    first = court.heard(world)
    court.judged(world)
    court.judged(world, decision=Decision.FALSE)
    world.do("Cy", trials.appeal, court.judged(world).pk)
    world.do("Ben", trials.decide, first.pk, Decision.TRUE)

    def listed(route):
        return re.findall(r'id="case-(\d+)"', world.browser("Ada").get(route, world.game.code).text)

    assert listed("rigornomic:docket") == ["1", "2"]
    assert listed("rigornomic:cases") == ["4", "3", "2", "1"]


def test_an_outsider_reads_a_public_cfj_but_cannot_act(world):
    case, code = court.judged(world), world.game.code
    assert Visitor().get("rigornomic:case", code, 1).status_code == 403
    Game.objects.update(public=True)
    assert 'name="action"' not in Visitor().get("rigornomic:case", code, 1).text
    assert Visitor().post("rigornomic:case", code, 1, action="appeal").status_code == 409
    assert Visitor().get("rigornomic:case", code, 10**30).status_code == 404
    assert state(world, case) == ("judged", "true")
