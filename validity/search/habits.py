"""How each strength of computer falls short of perfect play."""

from dataclasses import dataclass

from games.engine.computer import Strength


@dataclass(frozen=True)
class Habits:
    lapse: float
    """The chance, for each line of a proof, that it fails to think of that line."""
    hasty: float
    """The chance that it makes a natural move without checking it at all."""
    patience: float
    """The share of a long search's time for which it keeps looking."""
    doubts: int
    """How many moves that may complete a basis it weighs before it risks one."""

    def chance_of_finding(self, lines: int) -> float:
        return (1 - self.lapse) ** lines


HABITS = {
    Strength.NOVICE: Habits(lapse=0.12, hasty=0.14, patience=0.4, doubts=1),
    Strength.STUDENT: Habits(lapse=0.06, hasty=0.06, patience=0.5, doubts=1),
    Strength.EXPERT: Habits(lapse=0.03, hasty=0.035, patience=1.0, doubts=3),
}
