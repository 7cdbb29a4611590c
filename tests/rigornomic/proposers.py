"""Proposals in a line or two, through the actions that the views call."""

from rigornomic.actions import drafting, voting
from rigornomic.models.proposals import Proposal
from rigornomic.proposing import drafts
from rigornomic.proposing.drafts import Draft


def rule(world, number):
    return world.game.rules.standing().get(number=number)


def hats(number=311):
    return drafts.enact(number, f"Hats {number}", "Hats are red.")


def draft(world, name, *steps, title=None):
    title = title or f"Idea {world.game.proposals.count() + 1}"
    return world.do(name, drafting.create, Draft(title, steps or [hats()]))


def propose(world, name, *steps, confirmed=False):
    return world.do(name, drafting.finalize, draft(world, name, *steps).pk, confirmed)


def cast(world, proposal, **forms):
    for name, form in forms.items():
        world.do(name, voting.vote, proposal.pk, form)


def now(world, proposal):
    return world.game.proposals.get(pk=proposal.pk)


def status(world, proposal):
    return Proposal.Status(now(world, proposal).status).label


def page(world, proposal, name="Ada"):
    response = world.browser(name).get("rigornomic:proposal", world.game.code, proposal.number)
    assert response.status_code == 200
    return response.text
