"""How a vote ends (rule 301). See also `drafting`, `voting` and `enactment`."""

from collections.abc import Iterator
from functools import partial

from games.engine.wording import counted
from rigornomic.actions import adjustments, awards, enactment
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law import clerk
from rigornomic.law.clerk import Automation
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass, Entry
from rigornomic.models.proposals import Proposal, Vote
from rigornomic.models.rules import Rule
from rigornomic.proposing import ballots
from rigornomic.refusals import Barred
from rigornomic.ruleset.effects import Occasion

Status = Proposal.Status


def timers(game: Game) -> Iterator[Timer]:
    """One that awaits a ruling is decided at once if resolution becomes automatic again."""
    if not (finalized := _finalized(game)):
        return
    law = clerk.of(game)
    for proposal in finalized:
        if proposal.open_to_votes or law.runs(Automation.RESOLUTION):
            due = proposal.closed_at or ballots.deadline(proposal, law)
            yield Timer(due, 301, proposal.finalized_entry, partial(_close, proposal.pk))


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    if not (finalized := _finalized(game)):
        return
    law, voted = clerk.of(game), _voted(finalized)
    for proposal in finalized:
        due = ballots.deadline(proposal, law)
        for citizen in citizens:
            if citizen.alive and proposal.awaiting_ruling:
                yield Need(citizen.pk, proposal, f"Help to decide {proposal} by a ruling")
            elif citizen.alive and (proposal.pk, citizen.player_id) not in voted:
                yield Need(citizen.pk, proposal, f"Vote on {proposal}", due)


def settle(act: Act) -> None:
    """Close early, and only one at a time, since it may change the law for the next."""
    voting = [proposal for proposal in _finalized(act.game) if proposal.open_to_votes]
    if not voting or not clerk.of(act.game).early_close:
        return
    living, voted = act.living(), _voted(voting)
    for proposal in voting:
        if living and all((proposal.pk, citizen.player_id) in voted for citizen in living):
            _close(proposal.pk, act)
            return


def force_status(
    act: Act, proposal: Proposal, status: str, *, rule: int | Rule, by: Citizen | None
) -> None:
    """For a ruling. Accepted applies it, Finalized starts its clock afresh, and Active drops its
    votes, since its text may then change."""
    proposal.refresh_from_db()
    status = Status(status)
    if proposal.status == status:
        raise Barred(f"Prop {proposal.number} is already {status.label}.", 108)
    effect = f"{proposal} becomes {status.label}."
    if status == Status.ACTIVE and proposal.votes.all().delete()[0]:
        effect += " Its votes are dropped."
    entry = act.log(
        ActionClass.RULING,
        f"proposal.{status}",
        proposal,
        effect,
        rule=rule,
        by=by,
        tell=_everyone(act),
    )
    if status == Status.ACTIVE:
        proposal.finalized_at = proposal.closed_at = None
    elif status == Status.FINALIZED:
        proposal.finalized_at, proposal.finalized_entry = act.now, entry.number
        proposal.closed_at = None
    elif proposal.open_to_votes:
        proposal.closed_at = act.now
    proposal.status = status
    proposal.save()
    adjustments.review(act, rule, by)
    _conclude(act, proposal, entry)


def _close(proposal_id: int, act: Act) -> None:
    proposal, law = act.game.proposals.get(pk=proposal_id), clerk.of(act.game)
    tally = ballots.VoteCount.of(proposal.votes.all())
    proposal.closed_at = proposal.closed_at or act.now
    if law.runs(Automation.RESOLUTION):
        proposal.status = status = ballots.outcome(tally, law)
        event, effect = f"proposal.{status}", f"{proposal} is {status.label}: {tally}."
        if tally.short_of(law.quorum):
            effect += f" It needed at least {counted(law.quorum, 'vote')}."
    else:
        event, effect = (
            "proposal.closed",
            f"Voting on {proposal} closes: {tally}. It awaits a ruling.",
        )
    proposal.save()
    entry = act.log(ActionClass.RULING, event, proposal, effect, rule=301, tell=_everyone(act))
    _conclude(act, proposal, entry)


def _conclude(act: Act, proposal: Proposal, entry: Entry) -> None:
    """Awards come first, so a proposal never earns one that it makes (E3)."""
    if proposal.status in (Status.ACCEPTED, Status.REJECTED):
        why = f"Prop {proposal.number} was {proposal.get_status_display()}"
        awards.give(act, Occasion(proposal.status), proposal.creator, entry, why)
    if proposal.status == Status.ACCEPTED:
        enactment.apply(act, proposal)


def _finalized(game: Game) -> list[Proposal]:
    found = game.proposals.filter(status=Status.FINALIZED).defer("reasoning")
    return list(found.order_by("finalized_entry"))


def _voted(proposals: list[Proposal]) -> set[tuple[int, int | None]]:
    return set(Vote.objects.filter(proposal__in=proposals).values_list("proposal", "player"))


def _everyone(act: Act) -> list[Citizen]:
    return list(act.game.citizens.exclude(player=None))
