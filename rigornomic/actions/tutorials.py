"""Starting a tutorial, hurrying its calendar, and clearing it away."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import DateTimeField, F
from django.utils import timezone

from games.actions.locks import lock_person
from games.engine.refusals import Illegal
from games.limits import quotas
from games.models import Person
from rigornomic.actions import citizens, founding, game_transaction
from rigornomic.actions.acts import Act
from rigornomic.law import clerk, names
from rigornomic.models.games import Game
from rigornomic.models.notices import Notice
from rigornomic.models.proposals import Proposal
from rigornomic.models.records import RECORDS
from rigornomic.proposing import ballots
from rigornomic.refusals import Barred
from rigornomic.tutorial import coach
from rigornomic.tutorial.fellows import CALLER, FOUNDER, LEARNER, learner_of

KEPT_FOR = timedelta(days=7)
SWEPT_AT_ONCE = 20
DAY = timedelta(days=1)


@transaction.atomic
def start(learner: Person, token: str, *, afresh: bool = False) -> Game:
    """The learner's tutorial. With a new one, any older one is given up."""
    lock_person(learner.pk)
    now = timezone.now()
    joined = Game.objects.filter(tutorial_until__gt=now, citizens__player__person=learner)
    own = Game.objects.filter(pk__in=[game.pk for game in joined if _teaches(game, learner)])
    if (game := own.first()) and (not afresh or game.founding_token == token):
        return game
    if Game.objects.filter(founding_token=token).exists():
        raise Illegal("This form has been used. Reload the page and try again.")
    quotas.spend(quotas.TUTORIALS, learner)
    own.update(tutorial_until=now)
    # In UTC every day is as long as the next, so that whole days can be skipped.
    game = Game.objects.create(
        name="Tutorial",
        time_zone="UTC",
        founded_at=now,
        founding_token=token,
        tutorial_until=now + KEPT_FOR,
    )
    founding.begin(game, Person.objects.create(name=FOUNDER))
    with game_transaction.acting(game, None) as act:
        citizens.join(act, Person.objects.create(name=CALLER), CALLER, agreed=True)
        citizens.join(act, learner, _citizen_name(act.game, learner), agreed=True)
    return act.game


def _teaches(game: Game, person: Person) -> bool:
    """They may only have been invited to somebody else's."""
    learner = learner_of(game)
    return bool(learner and learner.player and learner.player.person_id == person.pk)


def _citizen_name(game: Game, learner: Person) -> str:
    try:
        return names.check_name(game, learner.name)
    except Barred:
        return LEARNER


def let_days_pass(act: Act) -> Proposal:
    """Until the learner's vote has closed. The game's whole past is moved back, so its timers
    fire as usual and no other game's clock is touched."""
    act.living_citizen()
    game = act.game
    advice = coach.advice(game) if game.is_tutorial else None
    if not (advice and advice.task is coach.Task.WAIT and isinstance(advice.subject, Proposal)):
        raise Illegal("Days can be skipped only in a tutorial, while it waits for a vote to close.")
    days = ceil((ballots.deadline(advice.subject, clerk.of(game)) - act.now) / DAY) * DAY
    dated: list[tuple[Any, str]] = [*RECORDS.values(), (Notice, "player__game")]
    for model, way in dated:
        times = [field.name for field in model._meta.fields if isinstance(field, DateTimeField)]
        if times:
            rows = model._default_manager.filter(**{way: game})
            rows.update(**{name: F(name) - days for name in times})
    game.founded_at -= days
    game.last_entry_at = game.last_entry_at and game.last_entry_at - days
    return advice.subject


def sweep() -> None:
    """The scripted citizens' people are then unused guests, whom the general sweep takes."""
    for game in Game.objects.filter(tutorial_until__lt=timezone.now())[:SWEPT_AT_ONCE]:
        game.delete()
