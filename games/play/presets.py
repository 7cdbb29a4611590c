"""Named choices of options, which one tap fills into a game's form."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from django.forms import BaseForm


@dataclass(frozen=True)
class Preset:
    label: str
    note: str
    values: Mapping[str, object]
    """By field name: a bool for a checkbox, a list for several, and otherwise the value to send."""


class WithPresets(BaseForm):
    """A room's options and an hour's plan offer each of `presets` above the form's fields."""

    presets: tuple[Preset, ...] = ()
    """The first is the one that new class hours start from."""

    def recommend(self, last: Mapping[str, object]) -> None:
        """Start from the first preset, unless the last hour was planned with it on offer."""
        if self.presets and not self.presets[0].values.keys() <= last.keys():
            self.initial = {**self.initial, **self.presets[0].values}

    def offered_presets(self) -> list[tuple[Preset, str]]:
        """Each with its values as JSON, under the names that the page gives the fields."""
        return [
            (each, json.dumps({self.add_prefix(k): v for k, v in each.values.items()}))
            for each in self.presets
        ]
