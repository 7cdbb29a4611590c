"""What becomes of a player when their person signs in to an account, or is erased."""

from games.models import Person
from rigornomic.actions import citizens, game_transaction
from rigornomic.models.citizens import Participation


def adopt(account: Person, guest: Person) -> None:
    """Rule 104 allows one citizen each. Where both have one, the guest's is let go."""
    for player in guest.rigornomic_players.select_related("game").order_by("game"):
        with game_transaction.acting(player.game, guest.pk) as act:
            players = act.game.players
            if act.citizen and act.game.citizens.filter(player__person=account).exists():
                why = "their player signed in as a person who already has a citizen"
                citizens.set_participation(
                    act, act.citizen, Participation.UNANIMATED, rule=104, why=why
                )
            elif act.citizen or not players.filter(person=account).exists():
                players.filter(person=account).update(person=None)
                players.filter(pk=player.pk).update(person=account)


def erase(person: Person) -> None:
    """The log is the whole game's record, so the citizen's name and words stay. The citizen dies,
    or they would be drawn as a judge and counted among the living with nobody to act for them."""
    for player in person.rigornomic_players.select_related("game").order_by("game"):
        with game_transaction.acting(player.game, person.pk) as act:
            if act.citizen:
                why = "their player has left this server"
                citizens.set_participation(act, act.citizen, Participation.DEAD, rule=104, why=why)
            player.notices.all().delete()
