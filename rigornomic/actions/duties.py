"""Rule 308's penalty for a missed duty."""

from rigornomic.actions import citizens, elections, tenures
from rigornomic.actions.acts import Act
from rigornomic.law import clerk
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game
from rigornomic.models.offices import Office

PENALTY = "you lose every office and go dormant"


def enforced(game: Game) -> bool:
    return clerk.of(game).runs(clerk.Automation.PENALTY)


def punish(act: Act, citizen: Citizen, failure: str, ruling: str) -> None:
    """`failure` follows their name: "did not draw in time"."""
    held = list(act.game.offices.filter(holders=citizen))
    citizen.tenures.all().delete()
    for office in held:
        effect = f"{citizen} {failure}, and is no longer {office}."
        tenures.record(act, "office.forfeited", office, effect, ruling=ruling, tell=[citizen])
    # B6: the penalty does not raise the dead.
    if citizen.alive:
        citizens.set_participation(
            act,
            citizen,
            Participation.DORMANT,
            rule=308,
            why="the penalty for a missed duty",
            ruling=ruling,
        )
    for office in held:
        office.refresh_from_db()
        if office.status != Office.Status.TEMPORARY and not office.tenures.exists():
            elections.call(act, office, "No holder is left.")
