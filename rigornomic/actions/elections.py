"""A Temporary office: petitions, ballots, the count and its ties (rule 308)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial

from rigornomic.actions import tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.tenures import listed
from rigornomic.actions.timers import Owed, Timer
from rigornomic.law import clerk
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import RANDOMNESS, Ballot, Office
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred

Stage, Status = Office.Stage, Office.Status


def automatic(game: Game) -> bool:
    return clerk.of(game).runs(clerk.Automation.ELECTIONS)


def petitions_close(game: Game, office: Office) -> datetime:
    return game.calendar.after_complete_days(office.since, clerk.of(game).petition_days)


def ballots_close(game: Game, office: Office) -> datetime:
    law = clerk.of(game)
    return game.calendar.after_complete_days(office.since, law.petition_days + law.ballot_days)


def call(
    act: Act,
    office: Office,
    why: str,
    *,
    action_class: ActionClass = ActionClass.RULING,
    rule: int | Rule = 308,
    by: Citizen | None = None,
    ruling: str = "",
) -> None:
    """Make the office Temporary and start its election. `why` is a whole sentence."""
    tenures.restart(act, office, Status.TEMPORARY, Stage.PETITIONS)
    # O1
    office.petitioners.clear()
    office.ballots.all().delete()
    effect = f"{why} The office of {office} is Temporary, and petitions are open."
    act.log(
        action_class,
        "office.temporary",
        office,
        effect,
        rule=rule,
        by=by,
        ruling=ruling,
        tell=act.living(),
    )
    if automatic(act.game):
        tenures.succeed(act, office, displacing=True)


def set_temporary(act: Act, office_id: int) -> None:
    office = tenures.office_of(act, office_id)
    holder = tenures.acting_holder(act, office)
    if office.status == Status.TEMPORARY:
        raise Barred("This office is Temporary already, and its election goes on.", 307, "O6")
    why = f"{holder} calls an election."
    call(act, office, why, action_class=ActionClass.OFFICIATING, rule=307, by=holder)


def petition(act: Act, office_id: int) -> None:
    citizen, office = act.living_citizen(), tenures.office_of(act, office_id)
    if office.stage == Stage.ADJOURNED:
        _resume(act, office)
    if office.stage != Stage.PETITIONS:
        raise Barred("Petitions are open only in the first days of an election.", 308, "O1")
    if office.petitioners.contains(citizen):
        raise Barred("You have petitioned for this office already.", 308)
    office.petitioners.add(citizen)
    effect = f"{citizen} petitions to be {office}."
    act.log(ActionClass.PROCEDURAL, "office.petition", office, effect, rule=308, by=citizen)


def cast_ballot(act: Act, office_id: int, candidate_id: int) -> None:
    voter, office = act.living_citizen(), tenures.office_of(act, office_id)
    if office.stage == Stage.PETITIONS:
        raise Barred("Ballots open only once petitions have closed.", 308, "O1")
    if office.stage != Stage.BALLOTS:
        raise Barred("Ballots are not open for this office.", 308, "O1")
    candidate = tenures.citizen_of(act, candidate_id)
    named = list(office.ballots.filter(voter=voter).values_list("candidate", flat=True))
    if len(named) >= office.seats:
        raise Barred("You have one ballot for each seat, and none is left.", 308, "O2")
    if candidate.pk in named:
        raise Barred(f"You have named {candidate} already. Name someone else.", 308, "O2")
    if not candidate.alive:
        raise Barred(f"Only a living citizen can be named, and {candidate} is not.", 308, "O2")
    Ballot.objects.create(office=office, voter=voter, candidate=candidate)
    effect = f"{voter} casts a ballot for {candidate} as {office}."
    act.log(ActionClass.PROCEDURAL, "office.ballot", office, effect, rule=308, by=voter)


def timers(game: Game, office: Office) -> Iterator[Timer]:
    if office.stage == Stage.PETITIONS:
        yield Timer(petitions_close(game, office), 308, office.since_entry, partial(_open, office))
    elif office.stage == Stage.BALLOTS or (office.stage == Stage.CLOSED and automatic(game)):
        yield Timer(ballots_close(game, office), 308, office.since_entry, partial(_count, office))


def needs(game: Game, office: Office, living: list[Citizen]) -> Iterator[Need]:
    if office.stage == Stage.PETITIONS:
        standing, due = set(office.petitioners.all()), petitions_close(game, office)
        for citizen in living:
            if citizen not in standing:
                what = f"Petition to be {office}, if you want it"
                yield Need(citizen.pk, office, what, due, optional=True)
    elif office.stage == Stage.BALLOTS:
        cast, due = Counter(b.voter_id for b in office.ballots.all()), ballots_close(game, office)
        allowed = min(office.seats, game.citizens.filter(participation=Participation.ALIVE).count())
        for citizen in living:
            if cast[citizen.pk] < allowed:
                yield Need(citizen.pk, office, f"Cast a ballot for {office}", due)


def settle(act: Act, office: Office) -> None:
    if office.stage == Stage.ADJOURNED and _anyone_acted(act.game, office):
        _resume(act, office)
    if automatic(act.game):
        if office.stage == Stage.TIED:
            _fill_if_decided(act, office)
        if office.status == Status.TEMPORARY:
            tenures.succeed(act, office, displacing=False)


def owed_draws(game: Game) -> list[Owed]:
    return [
        Owed(
            office,
            _living(office.tied.all()),
            office.since,
            office.since_entry,
            f"the tie-break for {office}",
            308,
            partial(_break_tie, office),
        )
        for office in game.offices.filter(stage=Stage.TIED)
        if automatic(game)
    ]


def _open(office: Office, act: Act) -> None:
    office.stage = Stage.BALLOTS
    office.save()
    effect = f"Ballots open for {office}. Petitioners: {listed(office.petitioners.all(), 'none')}."
    tenures.record(act, "office.ballots_open", office, effect, ruling="O1", tell=act.living())


def _count(office: Office, act: Act) -> None:
    if not automatic(act.game):
        office.stage = Stage.CLOSED
        office.save()
        effect = f"Ballots close for {office}. The result awaits a ruling."
        tenures.record(act, "office.closed", office, effect, tell=act.living())
        return
    ballots = office.ballots.select_related("candidate")
    tally = Counter(ballot.candidate for ballot in ballots if ballot.candidate.alive)
    ranked = tally.most_common()
    if len(ranked) <= office.seats or ranked[office.seats - 1][1] > ranked[office.seats][1]:
        _fill(act, office, [candidate for candidate, _ in ranked[: office.seats]])
        return
    last_place = ranked[office.seats][1]
    tied = [candidate for candidate, count in ranked if count == last_place]
    tenures.restart(act, office, Status.TEMPORARY, Stage.TIED)
    office.elected.set(candidate for candidate, count in ranked if count > last_place)
    office.tied.set(tied)
    told = {*tied, *act.game.citizens.filter(offices__origin=RANDOMNESS)}
    effect = f"The election for {office} is tied between {listed(tied)}. A draw is owed."
    tenures.record(act, "office.tied", office, effect, ruling="O4", tell=told)


def _break_tie(office: Office, act: Act, drawn: Citizen, poobah: Citizen | None) -> None:
    office.tied.remove(drawn)
    office.elected.add(drawn)
    _fill_if_decided(act, office)


def _fill_if_decided(act: Act, office: Office) -> None:
    elected, tied = _living(office.elected.all()), _living(office.tied.all())
    if len(elected) >= office.seats:
        _fill(act, office, elected)
    elif len(elected) + len(tied) <= office.seats:
        _fill(act, office, elected + tied)


def _fill(act: Act, office: Office, winners: Sequence[Citizen]) -> None:
    """O3"""
    caretakers = list(office.holders.all())
    if winners:
        moved = tenures.seat(act, office, winners)
        effect = f"The election for {office} is won by {listed(winners)}. The office is Filled."
    elif caretakers:
        moved = []
        effect = f"With no valid ballots, the office of {office} is Filled by {listed(caretakers)}."
    else:
        _rerun(act, office)
        return
    tenures.restart(act, office, Status.FILLED, Stage.SETTLED)
    tenures.record(act, "office.filled", office, effect, ruling="O3", tell={*act.living(), *moved})


def _rerun(act: Act, office: Office) -> None:
    """In an abandoned game this would go on for ever, so it waits for a sign of life."""
    why = f"The election for {office} has no winner, and there is no caretaker."
    if _anyone_acted(act.game, office):
        call(act, office, why, ruling="O3")
        return
    tenures.restart(act, office, Status.TEMPORARY, Stage.ADJOURNED)
    effect = f"{why} It will be run again as soon as any citizen acts."
    tenures.record(act, "office.adjourned", office, effect, ruling="O3")


def _resume(act: Act, office: Office) -> None:
    call(act, office, "Play has resumed.", ruling="O3")


def _anyone_acted(game: Game, office: Office) -> bool:
    return game.entries.filter(number__gt=office.since_entry, citizen__isnull=False).exists()


def _living(citizens: Iterable[Citizen]) -> list[Citizen]:
    return [citizen for citizen in citizens if citizen.alive]
