"""A form that began from an earlier text never undoes what has been written since."""

import pytest

from games.lib.browser_drafts import version_of
from rigornomic.actions import trials
from rigornomic.proposing import drafts
from tests.rigornomic import court
from tests.rigornomic.proposers import draft, hats, propose, rule
from tests.rigornomic.views.test_case_pages import post
from tests.rigornomic.views.test_proposal_pages import send, step
from tests.rigornomic.views.test_ruling_pages import submit


def overtaken(world, meanwhile, whole=False):
    """Ada's draft makes hats blue, and then Ben's amendment passes."""
    propose(world, "Ada", hats())
    world.at("2027-01-23T00:00:00-08:00")
    mine = draft(world, "Ada", drafts.amend(rule(world, 311), "Hats are blue.", whole=whole))
    propose(world, "Ben", drafts.amend(rule(world, 311), meanwhile))
    world.at("2027-02-03T00:00:00-08:00")
    assert rule(world, 311).prose == meanwhile
    page = world.browser("Ada").get("rigornomic:edit_proposal", world.game.code, mine.number)
    return mine, page, step(1, **page.context["editor"].steps[0].values)


def test_a_reopened_amendment_takes_in_a_change_elsewhere_in_the_rule(world):
    mine, page, fields = overtaken(world, "Tall hats are red.")
    assert "earlier wording" not in page.text
    assert send(world, "save", fields, editing=mine).status_code == 302
    assert mine.steps.get().text == "Tall hats are blue."


def test_a_reopened_amendment_whose_passage_is_gone_must_start_again(world):
    mine, page, fields = overtaken(world, "Hats are tall and green.")
    assert "earlier wording" in page.text
    assert "no longer in Rule 311" in send(world, "finalize", fields, editing=mine).text
    [renewed] = send(world, "renew 1", fields, editing=mine).context["editor"].steps
    assert [renewed[name].value() for name in ("base", "text", "earlier")] == [
        "Hats are tall and green.",
        "Hats are tall and green.",
        "Hats are blue.",
    ]


def test_a_reopened_overwrite_still_warns_the_voters(world):
    mine, _, fields = overtaken(world, "Hats are green.", whole=True)
    url = send(world, "save", fields, editing=mine).url
    assert "It would overwrite that change" in world.browser("Cy").client.get(url).text


@pytest.mark.parametrize("action", ["reason", "decide"])
def test_a_judge_is_warned_before_replacing_newer_reasoning(world, action):
    case = court.heard(world)
    world.do("Ben", trials.edit_reasoning, case.pk, "From the phone.")
    form = {"reasoning": "From the laptop.", "decision": "true", "effect": "precedent"}
    refused = post(world, "Ben", case, action, version=version_of(""), **form)
    assert refused.status_code == 409
    assert "From the phone." in refused.text
    assert "From the laptop." in refused.text
    post(world, "Ben", case, action, version=refused.context["version"], **form)
    assert court.fresh(world, case).judge_reasoning == "From the laptop."


def test_a_ruling_written_on_an_earlier_wording_is_refused_with_its_text(world):
    query = {"change": "amend", "target": rule(world, 301).pk}
    form = {"text": "Votes are short.", "declaration-kind": "wording"}
    refused = submit(world, query, version=version_of("An earlier wording."), **form)
    assert "has been amended since you opened" in refused.text
    assert "Votes are short." in refused.text
    assert not world.game.rulings.exists()
    assert submit(world, query, version=refused.context["version"], **form).status_code == 302
