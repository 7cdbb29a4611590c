from typing import Any

from django import forms

from games.forms import ProseField
from rigornomic.models.cases import Decision, Effect
from rigornomic.models.citizens import Citizen, Form
from rigornomic.models.games import Game

TEXT_LENGTH = 50_000


class FilingForm(forms.Form):
    claim = ProseField(
        "Claim",
        TEXT_LENGTH,
        "One or more statements, each either true or false. Not a question, and "
        "nothing about this CFJ itself.",
        error_messages={"required": "Write a claim: something that is either true or false."},
    )
    reasoning = ProseField(
        "Reasoning (optional)",
        TEXT_LENGTH,
        "Why the judge should agree. Markdown works, and “Rule 301” becomes a link.",
        rows=5,
        required=False,
    )
    defendants = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "Only a citizen of this game can be a defendant."},
    )

    def __init__(self, game: Game, most: int, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        field = self.fields["defendants"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(citizen.pk, _label(citizen)) for citizen in game.citizens.all()]
        field.label = f"Defendants (optional, up to {most})"
        field.help_text = "Those whom the claim is about. A defendant cannot be its judge."


class ReasoningForm(forms.Form):
    reasoning = ProseField(
        "Your reasoning (optional)",
        TEXT_LENGTH,
        "Everyone can read it once it is saved. It has no effect on the game.",
        rows=6,
        required=False,
    )


class VerdictForm(ReasoningForm):
    decision = forms.TypedChoiceField(
        choices=Decision.choices,
        coerce=Decision,
        error_messages={"required": "Choose a verdict, or save your reasoning for now."},
    )
    effect = forms.TypedChoiceField(choices=Effect.choices, coerce=Effect)


class VoteForm(forms.Form):
    form = forms.TypedChoiceField(choices=Form.choices, coerce=Form)


def _label(citizen: Citizen) -> str:
    return citizen.name if citizen.alive else f"{citizen} ({citizen.get_participation_display()})"
