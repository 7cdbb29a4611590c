"""Where a player goes from a finished game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NextStep:
    label: str
    """For the ending's one main button, such as "Back to the path"."""
    url: str
