"""VALIDITY in the demo: a few set games, in which each proof may go wrong as students' do."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from games.engine.table import Phase
from games.play.demo_parts import Understudy
from validity.engine.actions import Action
from validity.engine.lines import read_action
from validity.engine.squares import write_squares
from validity.engine.state import State

# The deals of the first and third sample games in Bartlett's manual.
FIRST_DEAL = "- - - & & v v v -> -> <-> <-> x x y w w w w i i i e e"
THIRD_DEAL = "- - & & & v v v v -> -> -> x x x x y y w w w i e e"


@dataclass(frozen=True)
class Script:
    turns: str
    """Parted by commas, and taken by whoever is to move. The last is a challenge or a claim."""
    proof: str
    slips: tuple[str, ...]
    deals: tuple[str, ...] = (FIRST_DEAL, THIRD_DEAL)


SCRIPTS = (
    Script(
        "necessary x, reject w, necessary v, reject ->, necessary 2 right i, challenge complete",
        "1 (1) x A | 1 (2) x v y 1 vI",
        ("1 (1) x A | 1 (2) x & y 1 vI", "1 (1) x A | (2) x v y 1 vI"),
    ),
    Script(
        "necessary &, reject v, necessary 1 right e, reject w, challenge impossible",
        "1 (1) x & y A | 1 (2) x 1 &E",
        ("1 (1) x v y A | 1 (2) x 1 &E", "1 (1) x A | 1 (2) x v y 1 vI"),
    ),
    Script(
        "necessary ->, possible x, reject &, necessary 1 right e, challenge impossible",
        "1 (1) x -> w A | 2 (2) x A | 1,2 (3) w 1,2 MPP",
        (
            "1 (1) x -> w A | 2 (2) w A | 1,2 (3) x 1,2 MPP",
            "1 (1) x -> w A | 2 (2) x A | 1 (3) w 1 MPP",
        ),
    ),
    Script(
        "necessary -, necessary 1 right i, challenge complete",
        "1 (1) x & -x A | (2) -(x & -x) 1,1 RAA",
        ("1 (1) x v -x A | (2) -(x v -x) 1,1 RAA",),
        (FIRST_DEAL,),
    ),
    Script(
        "necessary x, reject y, necessary e, reject v, reject v, reject ->, reject &, possible &, "
        "possible 1 right i, reject ->, necessary 1 right v, necessary 1 right x, reject -, "
        "reject -, reject y, reject ->, reject w, reject e, reject &, reject w, reject w, "
        "reject x, claim stuck",
        "1 (1) x v x A | 2 (2) x A | 1 (3) x 1,2,2,2,2 vE",
        ("1 (1) x v x A | 1 (2) x 1 vE",),
        (THIRD_DEAL,),
    ),
)


class ValidityUnderstudy(Understudy):
    hour_options = {
        "game": 2,
        "deal": "picked",
        "squares": f"{FIRST_DEAL}\n{THIRD_DEAL}",
        "row_labels": "all",
    }

    def play(
        self, state: Callable[[], State], skills: Mapping[int, float], chance: Random
    ) -> Iterator[Action]:
        deal = write_squares(state().mat.available)
        script = chance.choice([each for each in SCRIPTS if deal in each.deals])
        for turn in script.turns.split(", "):
            yield read_action(f"{state().turn} {turn}")
        while waiting := (now := state()).waiting:
            seat = min(waiting)
            if now.phase is Phase.ANSWERING:
                yield read_action(f"{seat} agree")
            else:
                right = chance.random() < skills[seat]
                proof = script.proof if right else chance.choice(script.slips)
                yield read_action(f"{seat} proof {proof}")
