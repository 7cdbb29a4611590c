"""Who holds an office, and who is next in line (rules 307 and 308)."""

from collections.abc import Iterable, Sequence

from games.engine.wording import in_series
from rigornomic.actions.acts import Act
from rigornomic.models.citizens import Citizen
from rigornomic.models.log import ActionClass
from rigornomic.models.offices import STASIS_AVERSION, Office, Successor, Tenure
from rigornomic.refusals import Barred


def listed(citizens: Iterable[object], otherwise: str = "nobody") -> str:
    return in_series(citizens) or otherwise


def office_of(act: Act, office_id: int) -> Office:
    office = act.game.offices.filter(pk=office_id).first()
    if office is None:
        raise Barred("That office no longer exists.", 307)
    return office


def citizen_of(act: Act, citizen_id: int) -> Citizen:
    citizen = act.game.citizens.filter(pk=citizen_id).first()
    if citizen is None:
        raise Barred("There is no such citizen in this game.", 109)
    return citizen


def acting_holder(act: Act, office: Office) -> Citizen:
    citizen = act.living_citizen()
    if not office.tenures.filter(citizen=citizen).exists():
        raise Barred(f"Only the {office} can do this.", office.origin or 307)
    return citizen


def record(
    act: Act,
    event: str,
    office: Office,
    effect: str,
    ruling: str = "",
    tell: Iterable[Citizen] = (),
) -> None:
    """Log what rule 308 does to an office by itself."""
    act.log(ActionClass.RULING, event, office, effect, rule=308, ruling=ruling, tell=tell)


def restart(act: Act, office: Office, status: Office.Status, stage: Office.Stage) -> None:
    """Start the office's clock afresh. The caller logs why, next."""
    office.status, office.stage, office.unpopularity = status, stage, 0
    office.since, office.since_entry = act.now, act.game.last_entry + 1
    office.save()
    office.elected.clear()
    office.tied.clear()
    office.votes.all().delete()


def seat(act: Act, office: Office, holders: Sequence[Citizen]) -> list[Citizen]:
    """Make these the holders, and return those who came or went. Whoever stays keeps their
    standing. The caller logs it."""
    before = list(office.holders.all())
    office.tenures.exclude(citizen__in=holders).delete()
    came = [citizen for citizen in holders if citizen not in before]
    Tenure.objects.bulk_create(
        Tenure(office=office, citizen=citizen, since=act.now, answerable_since=act.now)
        for citizen in came
    )
    return came + [citizen for citizen in before if citizen not in holders]


def succeed(act: Act, office: Office, *, displacing: bool) -> None:
    """O5: the first living successors displace incumbents only as the office turns Temporary.
    After that they take empty seats."""
    incumbents = [tenure.citizen for tenure in office.tenures.select_related("citizen")]
    if not displacing and len(incumbents) >= office.seats:
        return
    heirs = [citizen for citizen in office.succession if citizen.alive]
    line = heirs + incumbents if displacing else incumbents + heirs
    holders = list(dict.fromkeys(line))[: office.seats]
    if moved := seat(act, office, holders):
        effect = f"By succession, the office of {office} passes to {listed(holders)} for now."
        record(act, "office.succeeded", office, effect, ruling="O5", tell=moved)


def note_dormancy(act: Act, citizen: Citizen) -> None:
    """Their standing order protected them until now, even if an outage kept it from drawing."""
    if citizen.standing_order:
        citizen.tenures.filter(answerable_since__isnull=False).update(answerable_since=act.now)


def write_succession(office: Office, line: Sequence[Citizen]) -> None:
    office.successors.all().delete()
    Successor.objects.bulk_create(
        Successor(office=office, citizen=citizen, place=place)
        for place, citizen in enumerate(line, 1)
    )


def set_succession(act: Act, office_id: int, citizen_ids: Sequence[int]) -> None:
    office = office_of(act, office_id)
    holder = acting_holder(act, office)
    found = act.game.citizens.in_bulk(citizen_ids)
    if len(found) != len(citizen_ids):
        raise Barred("A succession list names citizens of this game, each once.", 307)
    before, line = office.succession, [found[pk] for pk in citizen_ids]
    if line == before:
        raise Barred("That would leave the succession list as it is.", 307)
    write_succession(office, line)
    if office.origin == STASIS_AVERSION:
        act.game.stasis_windows.filter(open=True).update(duty_done=True)
        office.tenures.update(awaits_ruling=False)
    names = ", ".join(map(str, line)) or "nobody"
    act.log(
        ActionClass.OFFICIATING,
        "office.succession",
        office,
        f"{holder} sets the succession for {office} to: {names}.",
        rule=307,
        by=holder,
        tell=set(before) ^ set(line),
    )


def add_successor(act: Act, office_id: int, citizen_id: int) -> None:
    line, citizen = office_of(act, office_id).succession, citizen_of(act, citizen_id)
    if citizen in line:
        raise Barred(f"{citizen} is on the succession list already.", 307)
    set_succession(act, office_id, [heir.pk for heir in (*line, citizen)])


def cut_successor(act: Act, office_id: int, citizen_id: int) -> None:
    set_succession(act, office_id, _line_without(act, office_id, citizen_id))


def move_successor(act: Act, office_id: int, citizen_id: int, place: int) -> None:
    """`place` counts from 1."""
    line = _line_without(act, office_id, citizen_id)
    line.insert(max(place - 1, 0), citizen_id)
    set_succession(act, office_id, line)


def _line_without(act: Act, office_id: int, citizen_id: int) -> list[int]:
    line = [heir.pk for heir in office_of(act, office_id).succession]
    if citizen_id not in line:
        raise Barred("That citizen is not on the succession list.", 307)
    line.remove(citizen_id)
    return line
