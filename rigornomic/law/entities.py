"""From the ids by which the log, rulings and forms name things, back to the rows."""

from typing import TypeVar

from django.apps import apps
from django.db.models import Manager, Q

from rigornomic.models.games import Entity, Game
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred

Row = TypeVar("Row", bound=Entity)


def find(game: Game, kind: str, entity_id: int) -> Entity | None:
    for model in apps.get_app_config("rigornomic").get_models():
        if issubclass(model, Entity) and model.kind == kind:
            return model._base_manager.filter(Q(game=game), pk=entity_id).first()
    return None


def get(rows: Manager[Row], pk: int) -> Row:
    """Rule 103: an action whose target is unknown fails."""
    found = rows.filter(pk=pk).first()
    if found is None:
        raise Barred(f"The {rows.model.kind} named here is not in the game.", 103)
    return found


def cited_rule(game: Game, rule_id: int) -> Rule:
    rule = get(game.rules, rule_id)
    if rule.destroyed:
        raise Barred(f"{rule} has been destroyed, so it has no authority.", 102)
    return rule
