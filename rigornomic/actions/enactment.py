"""Applying an Accepted proposal: step by step, and an impossible step fails alone (P8)."""

from rigornomic.actions import rules
from rigornomic.actions.acts import Act
from rigornomic.law import clerk
from rigornomic.models.log import ActionClass
from rigornomic.models.proposals import Proposal, Step
from rigornomic.models.rules import Rule
from rigornomic.proposing import previews
from rigornomic.refusals import Barred


def apply(act: Act, proposal: Proposal) -> None:
    """At most once, whatever rulings do to its status afterwards."""
    if proposal.applied_at or not clerk.of(act.game).runs(clerk.Automation.ENACTMENT):
        return
    note = f"Prop {proposal.number}"
    cause = rules.Cause(ActionClass.PROPOSING, 108, proposal_id=proposal.pk, note=note)
    for position, step in enumerate(proposal.steps.select_related("rule"), 1):
        rehearsal = previews.Rehearsal(act.game)
        old = rehearsal.find(step)
        step.summary, step.before = previews.summary_of(step, old), old.text if old else ""
        try:
            step.rule = _take(act, cause, step, rehearsal.take(step))
            step.after = step.rule.text
        except Barred as refusal:
            step.before, step.after, step.failure = step.base, step.text, str(refusal)
            act.log(
                ActionClass.PROPOSING,
                "proposal.step_failed",
                proposal,
                f"Step {position} of {note} fails ({step.summary}). {refusal}",
                rule=108,
                ruling="P8",
                tell=[proposal.creator],
            )
        step.save()
    proposal.applied_at = act.now
    proposal.save()


def _take(act: Act, cause: rules.Cause, step: Step, wanted: Rule) -> Rule:
    declaration = previews.declaration_of(step)
    if step.kind == Step.Kind.ENACT:
        return rules.enact(act, cause, wanted.number, wanted.title, wanted.prose, declaration)
    rule = act.game.rules.get(pk=wanted.pk)
    match step.kind:
        case Step.Kind.AMEND:
            return rules.amend(act, cause, rule, wanted.prose, declaration)
        case Step.Kind.RENAME:
            return rules.rename(act, cause, rule, wanted.number, wanted.title)
        case Step.Kind.TRANSMUTE:
            return rules.transmute(act, cause, rule, wanted.mutable)
    return rules.wipe(act, cause, rule)
