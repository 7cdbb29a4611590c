import pytest

from games.lib.form_tokens import new_token
from rigornomic.actions import drafting
from rigornomic.law import clerk
from rigornomic.models.log import Receipt
from rigornomic.proposing.drafts import Draft
from tests.rigornomic.proposers import draft, hats, page, propose, rule, status
from tests.tables import Visitor


def step(position, **values):
    return {f"step{position}-{name.replace('__', '-')}": value for name, value in values.items()}


def new_rule(position, number, text="Hats are red."):
    return step(position, kind="enact", number=number, title=f"Hats {number}", text=text)


def send(world, action, *steps, editing=None, name="Ada", **data):
    data = {"version": 1, "steps": len(steps), "title": "Hats", **data}
    for each in steps:
        data |= each
    route = ("edit_proposal", editing.number) if editing else ("new_proposal",)
    browser, code = world.browser(name), world.game.code
    return browser.post(f"rigornomic:{route[0]}", code, *route[1:], action=action, **data)


def test_an_amendment_takes_one_page(world):
    voting = rule(world, 301)
    opened = world.browser("Ada").get("rigornomic:new_proposal", world.game.code, amend=301)
    assert "A player votes at most once" in opened.text
    base = voting.prose.replace("\n", "\r\n")
    edit = step(1, kind="amend", rule=voting.pk, scope="passage", base=base)
    edit |= step(1, text=base.replace("seven complete", "two complete"))
    assert "<ins" in send(world, "preview", edit).text
    undeclared = send(world, "finalize", edit)
    assert "say what should change" in undeclared.text
    assert "two complete" in undeclared.text
    edit |= step(1, declared__kind="changes", declared__voting_days="2")
    assert send(world, "save", edit).status_code == 302
    reopened = world.browser("Ada").get("rigornomic:edit_proposal", world.game.code, 1)
    assert 'name="step1-declared-voting_days" value="2"' in reopened.text
    prop = world.game.proposals.get()
    assert send(world, "finalize", edit, editing=prop).url == prop.get_absolute_url()
    assert prop.steps.get().passage == "seven"
    assert clerk.of(world.at("2027-01-23T00:00:00-08:00").game).voting_days == 2


def test_steps_are_added_moved_and_removed_with_their_text(world):
    steps = new_rule(1, 311, "First text"), new_rule(2, 312, "Second text")
    assert 'name="step3-number" value="313"' in send(world, "add enact", *steps).text
    assert "Choose a rule first" in send(world, "add stub", *steps).text
    assert "3. Rename: Rule 305" in send(world, "add rename", *steps, pick=rule(world, 305).pk).text
    moved = send(world, "up 2", *steps).text
    assert moved.index("Second text") < moved.index("First text")
    left = send(world, "remove 1", *steps).text
    assert ("First text" in left, "Second text" in left) == (False, True)
    assert not world.game.proposals.exists()


def test_a_refused_draft_keeps_its_text_and_stores_nothing(world):
    response = send(world, "finalize", new_rule(1, 301, "<b>Long</b> text"), reasoning="My why")
    assert response.status_code == 409
    assert "&lt;b&gt;Long&lt;/b&gt; text</textarea>" in response.text
    assert "<b>Long" not in response.text
    assert "My why" in response.text
    assert not world.game.proposals.exists()


def test_an_older_page_overwrites_a_newer_draft_only_after_a_warning(world):
    prop = draft(world, "Ada")
    world.do("Ada", drafting.edit, prop.pk, Draft("", [hats(312)]))
    warned = send(world, "save", new_rule(1, 313), editing=prop)
    assert "saved from another page" in warned.text
    assert 'name="version" value="2"' in warned.text
    assert send(world, "save", new_rule(1, 313), editing=prop, version=2).status_code == 302
    assert prop.steps.get().number == 313


@pytest.mark.second_pass
def test_a_form_sent_twice_saves_one_proposal(world):
    token = new_token()
    answers = [
        send(world, action, new_rule(1, 311), token=token).status_code
        for action in ("restore", "save", "save")
    ]
    assert answers == [200, 302, 302]
    assert world.game.proposals.count() == 1


def test_a_copy_kept_by_the_first_release_is_not_restored_once_it_has_been_saved(world):
    receipt = Receipt.objects.create(game=world.game, token=new_token(), location="/")
    assert send(world, "restore", new_rule(1, 311), token=receipt.token).status_code == 204


def test_bad_input_is_refused(world):
    for bad in [
        {"steps": 21},
        {"steps": 2},
        {"version": "x"},
        {"title": ""} | step(1, title=""),
        {"reasoning": "\0"},
        step(1, kind="repeal"),
        step(1, kind="stub", rule="9" * 30),
        step(1, number="9" * 5000),
        step(1, text="a\0b"),
        step(1, text="a" * 50_001),
        step(1, declared__kind="changes", declared__quorum="-1"),
    ]:
        assert send(world, "save", new_rule(1, 311) | bad).status_code in (200, 400)
    assert not world.game.proposals.exists()


def test_the_buttons_of_a_proposals_page(world):
    one, two = draft(world, "Ada"), draft(world, "Ada")

    def press(name, prop, **data):
        browser = world.browser(name)
        return browser.post("rigornomic:proposal", world.game.code, prop.number, **data).status_code

    assert press("Ben", one, action="finalize", version=1) == 409
    assert press("Ada", one, action="finalize", version=1) == 302
    assert press("Ada", two, action="retract") == 302
    assert press("Ben", one, action="vote", form="perhaps") == 409
    assert press("Ben", one, action="vote", form="no") == 302
    assert (status(world, one), status(world, two)) == ("Finalized", "Retracted")
    assert "You voted No" in page(world, one, "Ben")
    assert ['id="ballot"' in page(world, one, name) for name in ("Ben", "Cy")] == [False, True]


def test_the_list_is_by_status(world):
    draft(world, "Ada", title="Drafted")
    propose(world, "Ben")
    listed = world.browser("Cy").get("rigornomic:proposals", world.game.code, status="finalized")
    assert ("Idea 2" in listed.text, "Drafted" in listed.text) == (True, False)
    assert "You have not voted" in listed.text


@pytest.mark.parametrize("route", ["proposals", "new_proposal"])
def test_a_private_games_proposals_are_private(world, route):
    assert Visitor("Zed").get(f"rigornomic:{route}", world.game.code).status_code == 403


def test_a_proposal_with_no_title_takes_its_new_rule_s(world):
    assert send(world, "save", new_rule(1, 311), title=" ").status_code == 302
    assert world.game.proposals.get().title == "Hats 311"
    stub = step(1, kind="stub", rule=rule(world, 305).pk)
    assert send(world, "save", stub, title="").context["editor"].heading.errors["title"]


def test_a_vote_shows_who_is_missing_leads_to_the_next_and_says_why_it_failed(site):
    site.found(quick_start="race")
    site.join("Ada")
    for number in (320, 321):
        send(site, "finalize", new_rule(1, number), title="")
    ada, code = site.browser("Ada"), site.game.code
    ada.post("rigornomic:proposal", code, 1, action="vote", form="yes")
    shown = ada.get("rigornomic:proposal", code, 1)
    assert [str(each) for each in shown.context["silent"]] == ["Frankenstein"]
    assert "It needs 1 more vote." in shown.text
    assert "Next: vote on Prop 2" in shown.text
    site.at("2027-01-09T10:00:00-08:00")
    assert "It needed at least 2 votes.</bdi>" in ada.get("rigornomic:proposal", code, 1).text
