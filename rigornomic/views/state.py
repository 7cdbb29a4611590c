from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.engine.refusals import Malformed
from games.forms import number_in
from rigornomic.actions import game_transaction
from rigornomic.models.games import Entity
from rigornomic.views.common import Visit, game_view
from rigornomic.views.script_answers import failure

MOST_ENTRIES = 200
OF_AN_ENTRY = (
    *("number", "at", "event", "producer", "effect"),
    *("target_kind", "target_id", "target_name", "by_script"),
)


@require_safe
@game_view
def state(visit: Visit) -> HttpResponse:
    """What a script asks for again and again: what needs its citizen, and what is new."""
    game, me, asked = visit.game, visit.citizen, visit.request.GET
    try:
        after = number_in(asked, "after") if "after" in asked else game.last_entry - MOST_ENTRIES
    except Malformed:
        return failure(400, "“after” must be the number of an entry of the log, or 0.")
    entries = game.entries.filter(number__gt=after, number__lte=game.last_entry)
    needs = game_transaction.needs_of(game, me)
    return JsonResponse(
        {
            "game": game.name,
            "last_entry": game.last_entry,
            "you": me and {"id": me.pk, "name": me.name, "participation": me.participation},
            "needs": [{"what": n.what, "due": n.due, **_about(n.subject)} for n in needs],
            "log": list(entries.values(*OF_AN_ENTRY)[:MOST_ENTRIES]),
        }
    )


def _about(subject: Entity) -> dict[str, object]:
    return {"kind": subject.kind, "id": subject.pk, "path": subject.get_absolute_url()}
