"""What a person's games ask of them, for the front page."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Person
from games.play.reminders import Reminder
from rigornomic.actions import game_transaction
from rigornomic.models.cases import BEING_HEARD, SEEKING_JUDGE, Case
from rigornomic.models.citizens import Citizen
from rigornomic.models.offices import Office, StasisWindow
from rigornomic.models.proposals import Proposal, Vote
from rigornomic.models.rulings import Ruling


def with_business(citizens: QuerySet[Citizen]) -> QuerySet[Citizen]:
    """All for whom `needs_of` could have something that is not optional, and few others. Asking it
    takes a dozen queries a game, and a person's quiet games only grow in number."""
    me, stage = OuterRef("pk"), Office.Stage
    voted = Vote.objects.filter(proposal=OuterRef("pk"), player=OuterRef(OuterRef("player")))
    mine = Q(judge=me) | Q(appellate_judge=me) | Q(draw_owed=True)
    business = (
        Proposal.objects.filter(
            Q(closed_at__isnull=False) | ~Exists(voted), status=Proposal.Status.FINALIZED
        ),
        Case.objects.filter(mine, status__in=(*SEEKING_JUDGE, *BEING_HEARD)),
        Office.objects.filter(stage__in=(stage.BALLOTS, stage.TIED, stage.IMPEACHMENT)),
        StasisWindow.objects.filter(open=True, duty_done=False),
        Ruling.objects.filter(status=Ruling.Status.WAITING),
    )
    found = (Q(Exists(rows.filter(game=OuterRef("game")))) for rows in business)
    return citizens.filter(reduce(or_, found))


def reminders(person: Person) -> Iterator[Reminder]:
    """Each game's most urgent need, as of its last tick."""
    theirs = Citizen.objects.filter(player__person=person).select_related("game").order_by("pk")
    for citizen in with_business(theirs):
        game = citizen.game
        needs = (need for need in game_transaction.needs_of(game, citizen) if not need.optional)
        if need := next(needs, None):
            yield Reminder(need.what, game.name, game.get_absolute_url(), need.due)
