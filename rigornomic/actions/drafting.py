"""What a proposal's creator may do while it is Active (rule 108, P3)."""

from copy import copy

from django.db.models import Max

from games.engine.normalising import one_line
from rigornomic.actions.acts import Act
from rigornomic.models.log import ActionClass, Entry
from rigornomic.models.proposals import Proposal, Step
from rigornomic.proposing import cautions, previews
from rigornomic.proposing.drafts import MAX_STEPS, MAX_TITLE, Draft
from rigornomic.refusals import Barred, Overtaken
from rigornomic.text.name_keys import key_of

Status = Proposal.Status


def create(act: Act, draft: Draft) -> Proposal:
    creator, proposals = act.living_citizen(), act.game.proposals
    title, key = one_line(draft.title), key_of(draft.title)
    if not key or len(title) > MAX_TITLE:
        raise Barred(f"A proposal needs a title of 1 to {MAX_TITLE} characters.", 108)
    if namesake := proposals.filter(title_key=key).first():
        raise Barred(f"That title is taken by {namesake}. Choose another.", 108, "B4")
    proposal = proposals.create(
        number=(proposals.aggregate(last=Max("number"))["last"] or 0) + 1,
        title=title,
        title_key=key,
        reasoning=draft.reasoning,
        creator=creator,
        created_at=act.now,
    )
    _store_steps(act, proposal, draft)
    _log(act, proposal, "created", "drafts")
    return proposal


def edit(act: Act, proposal_id: int, draft: Draft, version: int | None = None) -> Proposal:
    """The title stays as it is (P3)."""
    proposal = _own_draft(act, proposal_id)
    if version not in (None, proposal.version):
        raise Overtaken(
            "This draft has been saved from another page since you opened this one. "
            "Save again to replace that copy with what is below.",
            106,
        )
    proposal.steps.all().delete()
    _store_steps(act, proposal, draft)
    proposal.reasoning, proposal.applied_at = draft.reasoning, None
    proposal.version += 1
    proposal.save()
    _log(act, proposal, "edited", "edits")
    return proposal


def finalize(
    act: Act, proposal_id: int, confirmed: bool = False, version: int | None = None
) -> Proposal:
    proposal = _own_draft(act, proposal_id)
    if version not in (None, proposal.version):
        raise Overtaken("This draft has changed. Read it again before you finalize it.", 106)
    steps = list(proposal.steps.select_related("rule"))
    if not steps:
        raise Barred("A proposal needs at least one step before it goes to the vote.", 108)
    previews.check(act.game, steps)
    if not confirmed and cautions.dangers(act.game, steps):
        raise Barred(
            "This could freeze the rules for good. Read the warning, and tick its box to go on.",
            ruling="M2",
        )
    entry = _log(act, proposal, "finalized", "opens the vote on", tell_all=True)
    proposal.status, proposal.closed_at = Status.FINALIZED, None
    proposal.finalized_at, proposal.finalized_entry = act.now, entry.number
    proposal.save()
    return proposal


def retract(act: Act, proposal_id: int) -> Proposal:
    proposal = _own_draft(act, proposal_id)
    proposal.status = Status.RETRACTED
    proposal.save()
    _log(act, proposal, "retracted", "retracts")
    return proposal


def _own_draft(act: Act, proposal_id: int) -> Proposal:
    citizen, proposal = act.living_citizen(), act.game.proposals.get(pk=proposal_id)
    if proposal.creator_id != citizen.pk:
        raise Barred(f"Only its creator, {proposal.creator}, can do this to a proposal.", 108)
    if proposal.status != Status.ACTIVE:
        way_out = " To withdraw it, vote No." if proposal.open_to_votes else ""
        status = proposal.get_status_display()
        raise Barred(
            f"Prop {proposal.number} is {status}, and out of your hands.{way_out}", 108, "P3"
        )
    return proposal


def _store_steps(act: Act, proposal: Proposal, draft: Draft) -> None:
    if len(draft.steps) > MAX_STEPS:
        raise Barred(f"This site takes at most {MAX_STEPS} steps in one proposal.", 108)
    previews.check(act.game, draft.steps)
    steps = [copy(step) for step in draft.steps]
    for position, step in enumerate(steps):
        step.proposal, step.position = proposal, position
    Step.objects.bulk_create(steps)


def _log(act: Act, proposal: Proposal, event: str, verb: str, tell_all: bool = False) -> Entry:
    return act.log(
        ActionClass.PROCEDURAL,
        f"proposal.{event}",
        proposal,
        f"{act.citizen} {verb} {proposal}.",
        rule=108,
        by=act.citizen,
        tell=act.game.citizens.exclude(player=None) if tell_all else (),
    )
