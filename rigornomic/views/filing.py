from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.refusals import Malformed
from games.forms import number_in
from rigornomic.actions import trials
from rigornomic.actions.acts import Act
from rigornomic.display import case_outlook
from rigornomic.forms.cases import FilingForm
from rigornomic.law import clerk
from rigornomic.models.cases import Case
from rigornomic.models.citizens import Participation
from rigornomic.models.log import Entry
from rigornomic.views.common import Visit, game_view


@game_view
def new_case(visit: Visit) -> HttpResponse:
    game, law = visit.game, clerk.of(visit.game)
    entry = _contested(visit)
    data = visit.request.POST if visit.request.method == "POST" else None
    form = FilingForm(game, law.max_defendants, data, _draft(entry) if entry else {})

    def file(act: Act) -> Case:
        filled = form.cleaned_data
        about = entry.number if entry else None
        return trials.file(act, filled["claim"], filled["reasoning"], filled["defendants"], about)

    if done := visit.attempt(file, form):
        return done
    living = game.citizens.filter(participation=Participation.ALIVE)
    others = [citizen for citizen in living if citizen != visit.citizen]
    named = form["defendants"].value() or ()
    return visit.page(
        "cases/new",
        form=form,
        entry=entry,
        law=law,
        others=others,
        pool=[citizen for citizen in others if str(citizen.pk) not in named],
        unheard=case_outlook.if_unheard(law, on_appeal=False, after_recusal=False),
        stasis=law.runs(clerk.Automation.STASIS_POWER),
    )


def _contested(visit: Visit) -> Entry | None:
    if "contest" not in visit.request.GET:
        return None
    try:
        number = number_in(visit.request.GET, "contest")
    except Malformed:
        raise Http404 from None
    return get_object_or_404(visit.game.entries.select_related("revision"), number=number)


def _draft(entry: Entry) -> dict[str, str]:
    quoted = "\n".join(f"> {line}" for line in entry.effect.splitlines())
    return {
        "claim": f"The action recorded in log entry {entry.number} was not allowed by the rules, "
        "and so did not happen.",
        "reasoning": f"The entry, made under Rule {entry.rule.number}, reads:\n\n{quoted}",
    }
