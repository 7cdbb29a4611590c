"""Parenting, claiming and participation (rules 101, 104 and 109)."""

from games.models import Person
from rigornomic.actions import impeachment, tenures
from rigornomic.actions.acts import Act
from rigornomic.law import clerk, names
from rigornomic.models.citizens import Citizen, Participation, Player, new_invitation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.rules import Rule
from rigornomic.refusals import Barred
from rigornomic.text.name_keys import key_of

RELEASING = (Participation.DEAD, Participation.UNANIMATED)
"""B6: a citizen in either state has no player."""


def parent(act: Act) -> Citizen:
    return _parent(act, act.living_citizen())


def monster_of(game: Game, citizen: Citizen) -> Citizen | None:
    return game.citizens.filter(name_key=key_of(names.monster_name(citizen))).first()


def claim(act: Act, monster_id: int, person: Person, name: str, agreed: bool) -> Citizen:
    """B3: accepting the rules, animating and naming are one step."""
    game = act.game
    _require_automatic(act)
    if held := game.citizens.filter(player__person=person).first():
        raise Barred(f"You already play {held}, and a person has only one citizen.", 104)
    citizen = game.citizens.filter(pk=monster_id).first()
    if citizen is None or citizen.participation != Participation.UNANIMATED:
        raise Barred("This citizen is no longer free to claim. Choose again.", 109)
    if not agreed:
        raise Barred("To play, you must accept the authority of the rules.", 101)
    former, citizen.name = citizen.name, names.check_name(game, name, citizen)
    citizen.name_key = key_of(citizen.name)
    citizen.participation = Participation.ALIVE
    citizen.player, _ = Player.objects.get_or_create(
        game=game, person=person, defaults={"accepted_at": act.now}
    )
    citizen.save()
    effect = f"{citizen} is alive: a person accepted the rules and claimed {former}."
    act.log(ActionClass.FIAT, "citizen.claimed", citizen, effect, rule=109, by=citizen)
    return citizen


def follow_invitation(
    act: Act, invitation: str, person: Person, name: str, agreed: bool
) -> Citizen:
    """The link carries its citizen's standing order to parent a monster for each who follows it."""
    inviter = act.game.citizens.filter(invitation=invitation, player__isnull=False).first()
    if inviter is None:
        raise Barred("This invitation has been withdrawn. Ask a citizen for a new link.", 109)
    monster = monster_of(act.game, inviter)
    if monster is None:
        if not inviter.alive:
            raise Barred(why_dormant_cannot_invite(inviter), 103)
        monster = _parent(act, inviter, ", by the standing order of their invitation link")
    return claim(act, monster.pk, person, name, agreed)


def why_dormant_cannot_invite(inviter: Citizen) -> str:
    return (
        f"{inviter} is dormant, and only a living citizen can bring someone in. This link will "
        f"work again when {inviter} wakes. Or ask another citizen for theirs."
    )


def join(act: Act, person: Person, name: str, agreed: bool) -> Citizen:
    """In a game founded open to them, the eldest living citizen parents for each newcomer."""
    for elder in act.living():
        monster = monster_of(act.game, elder) or _parent(
            act, elder, ", by the standing order with which this game was founded"
        )
        if monster.participation == Participation.UNANIMATED:
            return claim(act, monster.pk, person, name, agreed)
    raise Barred(
        "Only a living citizen can bring someone in, and none can now. Try again when one wakes.",
        109,
    )


def renew_invitation(act: Act) -> None:
    citizen = _own_citizen(act)
    citizen.invitation = new_invitation()
    citizen.save(update_fields=["invitation"])
    effect = f"{citizen} withdrew their invitation link and made a new one."
    act.log(ActionClass.FIAT, "citizen.invitation_renewed", citizen, effect, rule=104, by=citizen)


def fiat(act: Act, participation: Participation) -> None:
    """B7: no action, so the dormant may do it."""
    citizen = _own_citizen(act)
    if citizen.participation == participation:
        raise Barred(f"{citizen} is already {participation}.", 109)
    effect = f"{citizen} is now {participation}, by their player's fiat."
    _change(act, citizen, participation, ActionClass.FIAT, effect, rule=109, by=citizen)


def set_participation(
    act: Act,
    citizen: Citizen,
    participation: Participation,
    *,
    rule: int | Rule,
    why: str,
    ruling: str = "",
    by: Citizen | None = None,
) -> None:
    """A penalty, or with `by` a recorded ruling. A penalty that cannot apply does nothing (B6),
    but such a ruling is refused."""
    citizen.refresh_from_db()
    if obstacle := _obstacle(citizen, participation):
        if by:
            raise obstacle
        return
    effect = f"{citizen} is now {participation} ({why.rstrip('.')})."
    _change(
        act, citizen, participation, ActionClass.RULING, effect, rule=rule, by=by, ruling=ruling
    )


def _obstacle(citizen: Citizen, participation: Participation) -> Barred | None:
    if citizen.participation == participation:
        return Barred(f"{citizen} is already {participation}.", 109)
    if participation in RELEASING or citizen.player_id:
        return None
    if citizen.participation == Participation.DEAD:
        return Barred(f"{citizen} is dead, and death is final.", 109, "B6")
    return Barred(f"{citizen} has no player. A person must claim them first.", 109, "B3")


def _change(
    act: Act,
    citizen: Citizen,
    participation: Participation,
    action_class: ActionClass,
    effect: str,
    *,
    rule: int | Rule,
    by: Citizen | None,
    ruling: str = "",
) -> None:
    # Logged first, while the citizen still has the player whom the entry names and notifies.
    event = f"citizen.{participation}"
    act.log(action_class, event, citizen, effect, rule=rule, by=by, ruling=ruling, tell=[citizen])
    citizen.participation = participation
    if participation in RELEASING:
        citizen.player, citizen.invitation = None, new_invitation()
        citizen.tokens.all().delete()
    citizen.save(update_fields=["participation", "player", "invitation"])
    if participation == Participation.DORMANT:
        impeachment.note_dormancy(act, citizen)
        tenures.note_dormancy(act, citizen)


def _parent(act: Act, citizen: Citizen, how: str = "") -> Citizen:
    _require_automatic(act)
    if elder := monster_of(act.game, citizen):
        raise Barred(f"{elder} already exists, and no two citizens share a name.", 102, "B2")
    name = names.monster_name(citizen)
    monster = act.game.citizens.create(
        name=name,
        name_key=key_of(name),
        participation=Participation.UNANIMATED,
        parent=citizen,
    )
    effect = f"{citizen} parented {monster}{how}."
    act.log(ActionClass.PARENTING, "citizen.parented", monster, effect, rule=109, by=citizen)
    return monster


def _require_automatic(act: Act) -> None:
    if not clerk.of(act.game).runs(clerk.Automation.CITIZENSHIP):
        raise Barred(
            "The citizens have changed how people join, so the site takes no parenting or "
            "claiming until they switch it back on.",
            109,
            "M1",
        )


def _own_citizen(act: Act) -> Citizen:
    if act.citizen is None:
        raise Barred(
            "You have no citizen. One who has died or been let go is no longer yours.", 104, "B6"
        )
    return act.citizen
