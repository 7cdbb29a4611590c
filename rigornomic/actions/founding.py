"""The start of a game (ruling B1)."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.limits import quotas
from games.models import Person
from rigornomic.actions import cycles, game_transaction, offices, rules
from rigornomic.law import names
from rigornomic.models.citizens import Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.ruleset.texts import RuleText
from rigornomic.text.name_keys import key_of


@transaction.atomic
def found(
    person: Person,
    *,
    name: str,
    wordings: Sequence[RuleText] | None = None,
    token: str | None = None,
    **options: Any,
) -> Game:
    """A new game, or the one that the form with this token has already founded."""
    fields = {"name": name, "founded_at": timezone.now(), **options}
    if token:
        game, new = Game.objects.get_or_create(founding_token=token, defaults=fields)
        if not new:
            return game
    else:
        game = Game.objects.create(**fields)
    quotas.spend(quotas.FOUNDINGS, person)
    return begin(game, person, wordings)


def begin(game: Game, person: Person, wordings: Sequence[RuleText] | None = None) -> Game:
    """Give a game that has only just been stored its rules, offices and first citizen."""
    with game_transaction.acting(game, None) as act:
        rules.install(act, wordings)
        founder = act.game.citizens.create(
            name=names.FIRST_CITIZEN,
            name_key=key_of(names.FIRST_CITIZEN),
            participation=Participation.ALIVE,
            player=act.game.players.create(person=person, accepted_at=act.now),
        )
        effect = f"The founder accepted the rules and began the game as {founder}, alive."
        act.log(
            ActionClass.FIAT, "citizen.founded", founder, effect, rule=101, by=founder, ruling="B1"
        )
        effect = "Rules 101 to 110 begin Immutable, and the others Mutable."
        mutability = act.game.rules.get(origin=108)
        act.log(ActionClass.RULING, "rule.mutability_set", mutability, effect, rule=mutability)
        cycles.settle(act)
        offices.install(act, founder)
    return act.game
