"""Who is in a tutorial, and how far their case has got."""

from rigornomic.law.names import FIRST_CITIZEN
from rigornomic.models.cases import BEING_HEARD, SEEKING_JUDGE, Case
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game

FOUNDER, CALLER, LEARNER = FIRST_CITIZEN, "Igor", "Learner"


def learner_of(game: Game) -> Citizen | None:
    return game.citizens.filter(name=LEARNER).exclude(participation=Participation.DEAD).first()


def awaiting_verdict(game: Game) -> Case | None:
    unheard = game.cases.filter(creator__name=CALLER, status__in=(*SEEKING_JUDGE, *BEING_HEARD))
    return unheard.first()


def has_judged(game: Game) -> bool:
    return game.entries.filter(event="case.decided", citizen__name=LEARNER).exists()
