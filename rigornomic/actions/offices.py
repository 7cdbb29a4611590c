"""Offices as a whole: making and unmaking them, and all that they have in motion (307 to 310)."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from rigornomic.actions import draws, elections, impeachment, stasis, tenures
from rigornomic.actions.acts import Act
from rigornomic.actions.timers import Timer
from rigornomic.law.needs import Need
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import MAX_SEATS, MAX_THING, RANDOMNESS, STASIS_AVERSION, Office
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred
from rigornomic.text.name_keys import key_of

Stage, Status = Office.Stage, Office.Status

INITIAL_OFFICES = {
    RANDOMNESS: {
        "thing": "Randomness",
        "privileges": "May make any random draw that the rules call for, and apply its result.",
        "duties": "Must make every random draw that the rules call for.",
        "instructions": "Draw by the method that satisfies the most other players, and keep a "
        "public record of the draws required and their results.",
    },
    STASIS_AVERSION: {
        "thing": "Stasis Aversion",
        "privileges": "For a time after a CFJ whose whole claim is the trigger phrase is ruled "
        "True, may wipe the text of Mutable rules, and may make rules Mutable.",
        "duties": "Need never use that power, but must edit this office's succession list while "
        "it is available.",
        "instructions": "Talk it over at length first, and cut only the rules that have brought "
        "the game to a halt.",
    },
}


def install(act: Act, founder: Citizen) -> None:
    """B1"""
    for origin, words in INITIAL_OFFICES.items():
        rule = act.game.rules.get(origin=origin)
        _open(act, Office(game=act.game, rule=rule, origin=origin, **words), [founder], None)


def create(
    act: Act,
    thing: str,
    *,
    seats: int = 1,
    privileges: str = "",
    duties: str = "",
    instructions: str = "",
    holders: Sequence[Citizen] = (),
    rule: Rule,
    by: Citizen | None,
) -> Office:
    """O10: a new office starts Temporary. `thing` is its name after "Poobah of"."""
    thing = " ".join(thing.split())
    if not 1 <= len(thing) <= MAX_THING:
        raise Barred(f"After “Poobah of”, a name has 1 to {MAX_THING} characters.", 307)
    if any(key_of(other.thing) == key_of(thing) for other in act.game.offices.all()):
        raise Barred(f"There is a Poobah of {thing} already.", 102)
    if not 1 <= seats <= MAX_SEATS:
        raise Barred(f"An office has 1 to {MAX_SEATS} seats.", 307)
    office = Office(
        game=act.game,
        thing=thing,
        rule=rule,
        seats=seats,
        privileges=privileges,
        duties=duties,
        instructions=instructions,
    )
    _open(act, office, _within_seats(office, holders), by)
    return office


def force_holders(
    act: Act, office: Office, holders: Sequence[Citizen], *, rule: int | Rule, by: Citizen | None
) -> None:
    holders = _within_seats(office, holders)
    moved = tenures.seat(act, office, holders)
    office.tenures.update(awaits_ruling=False)
    effect = f"The office of {office} is now held by {tenures.listed(holders)}."
    act.log(ActionClass.RULING, "office.holders", office, effect, rule=rule, by=by, tell=moved)
    if not holders and office.status != Status.TEMPORARY:
        elections.call(act, office, "No holder is left.", ruling="O3")


def force_status(
    act: Act, office: Office, status: str, *, rule: int | Rule, by: Citizen | None
) -> None:
    """Temporary and Impeached each start their procedure afresh."""
    status = Status(status)
    if status == Status.TEMPORARY:
        elections.call(act, office, "An election is ordered.", rule=rule, by=by)
        return
    if not office.tenures.exists():
        raise Barred(
            f"An office with no holder cannot be {status.label}. Seat one first.", 308, "O3"
        )
    stage = Stage.SETTLED if status == Status.FILLED else Stage.IMPEACHMENT
    tenures.restart(act, office, status, stage)
    effect = f"The office of {office} is now {status.label}."
    act.log(
        ActionClass.RULING, f"office.{status}", office, effect, rule=rule, by=by, tell=act.living()
    )


def destroy(act: Act, office: Office, *, rule: int | Rule, by: Citizen | None) -> None:
    act.log(
        ActionClass.RULING,
        "office.destroyed",
        office,
        f"The office of {office} is destroyed.",
        rule=rule,
        by=by,
        tell=office.holders.all(),
    )
    office.delete()


def stage_ends(game: Game, office: Office) -> datetime | None:
    match office.stage:
        case Stage.PETITIONS:
            return elections.petitions_close(game, office)
        case Stage.BALLOTS:
            return elections.ballots_close(game, office)
        case Stage.IMPEACHMENT:
            return impeachment.closes(game, office)
    return None


def timers(game: Game) -> Iterator[Timer]:
    for office in game.offices.exclude(status=Status.FILLED):
        procedure = elections if office.status == Status.TEMPORARY else impeachment
        yield from procedure.timers(game, office)
    yield from draws.timers(game)
    yield from stasis.timers(game)


def needs(game: Game, citizens: list[Citizen]) -> Iterator[Need]:
    living = [citizen for citizen in citizens if citizen.alive]
    for office in game.offices.exclude(status=Status.FILLED):
        procedure = elections if office.status == Status.TEMPORARY else impeachment
        yield from procedure.needs(game, office, living)
    yield from draws.needs(game, citizens)
    yield from stasis.needs(game, citizens)


def settle(act: Act) -> None:
    for office in act.game.offices.filter(status=Status.TEMPORARY):
        elections.settle(act, office)
    draws.settle(act)
    stasis.settle(act)


def _within_seats(office: Office, holders: Sequence[Citizen]) -> list[Citizen]:
    distinct = list(dict.fromkeys(holders))
    if len(distinct) > office.seats:
        raise Barred(f"That is more holders than the {office} has seats ({office.seats}).", 307)
    return distinct


def _open(act: Act, office: Office, holders: Sequence[Citizen], by: Citizen | None) -> None:
    tenures.restart(act, office, Status.TEMPORARY, Stage.PETITIONS)
    tenures.seat(act, office, holders)
    tenures.write_succession(office, holders)
    effect = (
        f"The office of {office} is created. It is Temporary, held by {tenures.listed(holders)}, "
        "and petitions are open."
    )
    act.log(
        ActionClass.RULING,
        "office.created",
        office,
        effect,
        rule=office.rule,
        by=by,
        tell=act.living() if by else (),
    )
