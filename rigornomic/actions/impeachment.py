"""An Impeached office (rule 308, rulings O7 to O9)."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from math import ceil

from rigornomic.actions import elections, tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law import clerk
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen, Form, Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import ImpeachmentVote, Office
from rigornomic.refusals import Barred

Stage, Status = Office.Stage, Office.Status


def automatic(game: Game) -> bool:
    return clerk.of(game).runs(clerk.Automation.IMPEACHMENT)


def closes(game: Game, office: Office) -> datetime:
    return game.calendar.after_complete_days(office.since, clerk.of(game).impeachment_days)


def threshold(game: Game, office: Office) -> int:
    """The unpopularity that would carry it, were the vote to close now."""
    law = clerk.of(game)
    counted = game.citizens.filter(participation=Participation.ALIVE)
    if not law.holder_counted:
        counted = counted.exclude(offices=office)
    return ceil(law.impeachment_share * counted.count())


def impeach(act: Act, office_id: int) -> None:
    citizen, office = act.living_citizen(), tenures.office_of(act, office_id)
    if office.status != Status.FILLED:
        status = office.get_status_display()
        raise Barred(f"Only a Filled office can be impeached, and this is {status}.", 308, "O7")
    tenures.restart(act, office, Status.IMPEACHED, Stage.IMPEACHMENT)
    act.log(
        ActionClass.PROCEDURAL,
        "office.impeached",
        office,
        f"{citizen} impeaches the {office}. A No is a vote for a new election.",
        rule=308,
        by=citizen,
        tell={*act.living(), *office.holders.all()},
    )


def vote(act: Act, office_id: int, form: Form) -> None:
    voter, office = act.living_citizen(), tenures.office_of(act, office_id)
    if office.stage != Stage.IMPEACHMENT:
        raise Barred("No impeachment vote is open for this office.", 308)
    if office.votes.filter(voter=voter).exists():
        raise Barred("You have voted on this impeachment, and a vote is final.", 308, "O8")
    ImpeachmentVote.objects.create(office=office, voter=voter, form=form)
    effect = f"{voter} votes {Form(form).label} on the impeached {office}."
    if form == Form.NO:
        office.unpopularity += 1
        office.save()
        effect += f" Its unpopularity rises to {office.unpopularity}."
    act.log(ActionClass.VOTING, "office.vote", office, effect, rule=308, by=voter)


def note_dormancy(act: Act, citizen: Citizen) -> None:
    """O9: only strictly before the deadline, and never below 0."""
    for office in act.game.offices.filter(stage=Stage.IMPEACHMENT, unpopularity__gt=0):
        if automatic(act.game) and act.now < closes(act.game, office):
            office.unpopularity -= 1
            office.save()
            effect = (
                f"As {citizen} is dormant, the unpopularity of the {office} falls to "
                f"{office.unpopularity}."
            )
            tenures.record(act, "office.unpopularity", office, effect, ruling="O9")


def timers(game: Game, office: Office) -> Iterator[Timer]:
    if office.stage == Stage.IMPEACHMENT or automatic(game):
        yield Timer(closes(game, office), 308, office.since_entry, partial(_count, office))


def needs(game: Game, office: Office, living: list[Citizen]) -> Iterator[Need]:
    if office.stage == Stage.IMPEACHMENT:
        voted, due = {vote.voter_id for vote in office.votes.all()}, closes(game, office)
        for citizen in living:
            if citizen.pk not in voted:
                yield Need(citizen.pk, office, f"Vote on the impeachment of the {office}", due)


def _count(office: Office, act: Act) -> None:
    if not automatic(act.game):
        office.stage = Stage.CLOSED
        office.save()
        effect = f"The impeachment vote on the {office} closes. The result awaits a ruling."
        tenures.record(act, "office.closed", office, effect, tell=act.living())
        return
    needed = threshold(act.game, office)
    score = f"unpopularity {office.unpopularity} against {needed} needed"
    if office.unpopularity >= needed:
        elections.call(act, office, f"The impeachment carries, with {score}.", ruling="O8")
        return
    tenures.restart(act, office, Status.FILLED, Stage.SETTLED)
    effect = f"The impeachment fails, with {score}. The office of {office} is Filled again."
    tenures.record(act, "office.filled", office, effect, ruling="O8", tell=act.living())
