from itertools import groupby
from typing import Any

from django import forms

from games.play.presets import Preset, WithPresets
from plainlang import shelf
from plainlang.engine.options import ALLENS_GAME, FAIR_PLAY
from plainlang.models import Setup

AFTER_A_GAME = "The last match has been seen, so a rematch takes a random one unless you pick."


class MatchField(forms.ChoiceField):
    """Keeps a place for a match that can no longer be picked. Without one, the browser would show
    and send the first choice instead."""

    def __init__(self, entries: list[shelf.Entry], blank: str, held: str, **options: Any) -> None:
        self.gone = held if all(entry.key != held for entry in entries) else ""
        kept = [(held, "No longer available")] if self.gone else []
        choices = [("", blank), *kept, *_grouped(entries)]
        super().__init__(
            required=False,
            choices=choices,
            error_messages={"invalid_choice": shelf.GONE},
            **options,
        )

    def valid_value(self, value: str) -> bool:
        return value != self.gone and super().valid_value(value)


def _grouped(entries: list[shelf.Entry]) -> list[tuple[str, list[tuple[str, str]]]]:
    def label(entry: shelf.Entry) -> str:
        return f"{entry.title} ({entry.size} sentences{'' if entry.public else ', private'})"

    return [
        (group, [(entry.key, label(entry)) for entry in alike])
        for group, alike in groupby(entries, lambda entry: entry.group)
    ]


class PlayOptionsForm(WithPresets, forms.ModelForm):  # type: ignore[type-arg]
    """What a room's options and an hour's plan share."""

    presets = (
        Preset(
            "Fair play",
            "Questions come before the first goal, and a wrong challenge costs the norm's points.",
            FAIR_PLAY,
        ),
        Preset("Allen's own game", "The rules of Layman E. Allen's paper.", ALLENS_GAME),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A form that does not send this asks for none.
        self.fields["opening_questions"].required = False

    def clean_opening_questions(self) -> int:
        return self.cleaned_data["opening_questions"] or 0


class SetupForm(PlayOptionsForm):
    match = forms.ChoiceField(required=False)

    class Meta:
        model = Setup
        fields = [*FAIR_PLAY, "match", "difficulty", "allow_seen", "stall_seconds"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        room = self.instance.room
        self.fields["match"] = MatchField(
            shelf.entries(room.host),
            blank="At random, new to everyone",
            held=self.data.get("match", self.instance.match),
            help_text=AFTER_A_GAME if room.follows_id else "",
        )
