from collections.abc import Callable

from django.db.models import Count, Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.engine.refusals import Malformed
from games.forms import number_in
from games.views.paging import page_of
from rigornomic.actions import drafting, voting
from rigornomic.actions.acts import Act
from rigornomic.law import clerk
from rigornomic.models.citizens import Citizen, Form, Participation
from rigornomic.models.proposals import Proposal, Step, Vote
from rigornomic.proposing import ballots, cautions, previews
from rigornomic.views.common import Visit, game_view


@game_view
def proposals(visit: Visit) -> HttpResponse:
    game, Status = visit.game, Proposal.Status
    status = visit.request.GET.get("status", "")
    status = status if status in Status.values else ""
    found = game.proposals.filter(status=status) if status else game.proposals.all()
    mine = Vote.objects.filter(proposal=OuterRef("pk"), player=visit.player)
    found = found.select_related("creator").annotate(voted=Exists(mine)).order_by("-number")
    failed = Step.objects.filter(proposal=OuterRef("pk")).exclude(failure="")
    found = found.annotate(has_failed_step=Exists(failed))
    page, law = page_of(visit.request, found), clerk.of(game)
    counts = dict(game.proposals.order_by().values_list("status").annotate(Count("pk")))
    return visit.page(
        "proposals/list",
        page=page,
        rows=[(each, each.open_to_votes and ballots.deadline(each, law)) for each in page],
        status=status,
        statuses=[(value, label, counts.get(value, 0)) for value, label in Status.choices],
    )


@game_view
def proposal(visit: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(visit.game.proposals, number=number)
    if response := visit.attempt(_pressed(visit, found)):
        return response
    game = visit.game
    found, law = game.proposals.select_related("creator").get(pk=found.pk), clerk.of(game)
    steps = list(found.steps.select_related("rule__game"))
    pending = found.status in (Proposal.Status.ACTIVE, Proposal.Status.FINALIZED)
    shown = previews.recorded(steps) if found.applied_at else previews.foresee(game, steps)
    context: dict[str, object] = {"previews": shown, "failed": sum(bool(s.failure) for s in steps)}
    if pending and not found.applied_at:
        rivals = cautions.rivals(found)
        context |= {
            "clashes": cautions.clashes(found, steps, rivals),
            "retimers": cautions.retimers(found, rivals),
            "dangers": cautions.dangers(game, steps),
        }
    if found.finalized_at:
        context |= _vote(visit, found, law)
    due = game.calendar.after_complete_days(timezone.now(), law.voting_days)
    return visit.page("proposals/proposal", proposal=found, due_if_finalized=due, **context)


def _vote(visit: Visit, proposal: Proposal, law: clerk.Clerk) -> dict[str, object]:
    votes = list(proposal.votes.select_related("citizen"))
    mine = next((v for v in votes if visit.player and v.player_id == visit.player.pk), None)
    rule = visit.game.rules.select_related("revision").get(origin=301)
    counting = proposal.open_to_votes and law.runs(clerk.Automation.RESOLUTION)
    count = ballots.VoteCount.of(votes)
    assert rule.revision
    assert proposal.finalized_at
    return {
        "due": ballots.deadline(proposal, law),
        "terms": ballots.terms(law),
        "vote_forms": Form.choices,
        "votes": [(form, [v.citizen for v in votes if v.form == form]) for form in Form],
        "silent": _silent(proposal) if proposal.open_to_votes else [],
        "next_vote": mine and _next_vote(visit),
        "my_vote": mine,
        "may_vote": mine is None or law.vote_changes,
        "outlook": counting and ballots.outcome(count, law),
        "rejection": proposal.status == Proposal.Status.REJECTED
        and visit.game.entries.filter(event="proposal.rejected", target_id=proposal.pk).last(),
        "short": count.short_of(law.quorum),
        "voting_rule": rule,
        "retimed": rule.revision.at > proposal.finalized_at,
    }


def _silent(proposal: Proposal) -> list[Citizen]:
    living = proposal.game.citizens.filter(participation=Participation.ALIVE)
    return list(living.exclude(player__in=proposal.votes.values("player")))


def _next_vote(visit: Visit) -> Proposal | None:
    if not (visit.citizen and visit.citizen.alive):
        return None
    voting = visit.game.proposals.filter(status=Proposal.Status.FINALIZED, closed_at=None)
    return voting.exclude(votes__player=visit.player).order_by("finalized_entry").first()


def _pressed(visit: Visit, proposal: Proposal) -> Callable[[Act], object]:
    data = visit.request.POST

    def action(act: Act) -> object:
        match data.get("action"):
            case "vote" if data.get("form") in Form.values:
                voting.vote(act, proposal.pk, Form(data.get("form", "")))
            case "finalize":
                version = number_in(data, "version")
                drafting.finalize(act, proposal.pk, "confirmed" in data, version)
            case "retract":
                drafting.retract(act, proposal.pk)
            case _:
                raise Malformed("This form is incomplete. Reload the page and try again.")
        return proposal

    return action
