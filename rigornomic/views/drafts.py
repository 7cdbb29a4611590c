"""The editor. Its buttons send the whole draft and get it back, so it needs no script."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games.engine.refusals import Malformed
from games.forms import number_in
from games.lib.form_tokens import read_token
from rigornomic.actions import drafting
from rigornomic.actions.acts import Act
from rigornomic.forms.proposals import Editor
from rigornomic.law import clerk
from rigornomic.models.log import Receipt
from rigornomic.models.proposals import Proposal
from rigornomic.proposing import cautions, previews
from rigornomic.refusals import Barred, Overtaken
from rigornomic.views.common import Visit, game_view


@game_view
def new_proposal(visit: Visit) -> HttpResponse:
    return _editor(visit, None)


@game_view
def edit_proposal(visit: Visit, number: int) -> HttpResponse:
    proposal = get_object_or_404(visit.game.proposals, number=number)
    editable = proposal.status == Proposal.Status.ACTIVE and proposal.creator == visit.citizen
    # A POST is refused by the action, on a page that still holds its text.
    if not editable and visit.request.method != "POST":
        return redirect(proposal)
    return _editor(visit, proposal)


def _editor(visit: Visit, proposal: Proposal | None) -> HttpResponse:
    request, data = visit.request, visit.request.POST
    button, version = data.get("action", ""), proposal.version if proposal else 0
    if request.method != "POST":
        editor = Editor.opened(visit.game, proposal, request.GET.get("amend", ""))
        return _page(visit, editor, proposal, version)
    try:
        seen = number_in(data, "version")
        editor = Editor.sent(visit.game, proposal, data)
        receipts = Receipt.objects.filter(game=visit.game, token=read_token(data))
    except Malformed as refusal:
        return HttpResponse(str(refusal), status=400, content_type="text/plain")

    def save(act: Act) -> Proposal:
        if proposal:
            saved = drafting.edit(act, proposal.pk, editor.draft, seen)
        else:
            saved = drafting.create(act, editor.draft)
        if button == "finalize":
            _require_warned(saved, data.get("warned"))
            drafting.finalize(act, saved.pk, "confirmed" in data)
        return saved

    # A draft from version 0.1.0 holds the token that it would have been saved with.
    if button == "restore" and Receipt.objects.filter(game=visit.game, token=data["token"]):
        return HttpResponse(status=204)
    if receipt := receipts.first():
        return redirect(receipt.location)
    if button not in ("save", "finalize"):
        editor.press(button)
    elif editor.check() and (response := visit.attempt(save)):
        return response
    # Told once that there is a newer copy, the author may overwrite it.
    overtaken = isinstance(visit.refusal, Overtaken)
    return _page(visit, editor, proposal, version if overtaken else seen)


def _require_warned(proposal: Proposal, warned: str | None) -> None:
    """`warned` numbers the clashes that the editor showed. Another may have arisen since."""
    if warned is None:
        return
    steps = proposal.steps.select_related("rule")
    for clash in cautions.clashes(proposal, steps, cautions.rivals(proposal)):
        if str(clash.other.number) not in warned.split():
            raise Barred(
                f"Nothing was saved, since this clashes with {clash.other} over {clash.over}. "
                "Change that, or press Finalize again to go on.",
                ruling="P8",
            )


def _page(visit: Visit, editor: Editor, proposal: Proposal | None, version: int) -> HttpResponse:
    game, data = visit.game, visit.request.POST
    sketches = [form.sketch() for form in editor.steps]
    steps = [step for step in sketches if step]
    foreseen = iter(previews.foresee(game, steps))
    days, draft = clerk.of(game).voting_days, proposal or Proposal(game=game)
    return visit.page(
        "proposals/draft",
        editor=editor,
        proposal=proposal,
        version=version,
        steps=[
            (form, next(foreseen) if step else None)
            for form, step in zip(editor.steps, sketches, strict=True)
        ],
        clashes=cautions.clashes(draft, steps, cautions.rivals(draft)) if steps else [],
        dangers=cautions.dangers(game, steps),
        confirmed="confirmed" in data,
        due_if_finalized=game.calendar.after_complete_days(timezone.now(), days),
    )
