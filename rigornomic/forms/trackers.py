from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.engine.refusals import Malformed
from games.forms import VERBATIM_INPUT, NameField
from rigornomic.actions.dice import MAX_OPTIONS
from rigornomic.law import scores, tracker_values
from rigornomic.models.games import Game
from rigornomic.models.rules import Rule
from rigornomic.models.trackers import Cell, Tracker
from rigornomic.text.name_keys import key_of

LINE_LENGTH = 200
OPTION_LENGTH = 100
SIGNS = "+5 adds five, and -5 takes five away. 5 sets it to five, and =-5 to minus five."


class LinesField(forms.CharField):
    """A short list, one item on each line. Empty lines do not count."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": 3}), **options)

    def clean(self, value: Any) -> list[str]:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines()]
        items = list(filter(None, lines))
        if len(items) > MAX_OPTIONS:
            raise ValidationError(f"This list has {len(items)} lines. The limit is {MAX_OPTIONS}.")
        for number, line in enumerate(lines, 1):
            if len(line) > OPTION_LENGTH:
                raise ValidationError(f"Line {number} is over {OPTION_LENGTH} characters.")
        return items


class CitingForm(forms.Form):
    rule = forms.ModelChoiceField(
        Rule.objects.none(), label="The rule that calls for it", empty_label="Choose a rule"
    )

    def __init__(self, game: Game, data: Any, prefix: str | None = None) -> None:
        super().__init__(data, prefix=prefix)
        self.fields["rule"] = rule = self.fields.pop("rule")
        rule.queryset = game.rules.standing()  # type: ignore[attr-defined]


class TrackerForm(CitingForm):
    name = NameField(widget=forms.TextInput, max_length=40, help_text="Such as Points or Hat.")
    per_citizen = forms.TypedChoiceField(
        label="Keep it for",
        choices=[("yes", "Each citizen"), ("no", "The game as a whole")],
        coerce=lambda answer: answer == "yes",
        initial="yes",
        widget=forms.RadioSelect,
    )
    holds = forms.ChoiceField(label="It holds", choices=Tracker.Holds.choices)
    choices = LinesField(required=False, help_text="Only for a list of choices: one on each line.")
    start = forms.CharField(
        label="Starting value",
        max_length=LINE_LENGTH,
        required=False,
        help_text="Optional. A number starts at 0.",
    )

    def clean_choices(self) -> list[str]:
        choices: list[str] = self.cleaned_data["choices"]
        if self.cleaned_data.get("holds") != Tracker.Holds.CHOICE:
            if choices:
                raise ValidationError("Empty this, or have the tracker hold a list of choices.")
        elif not choices:
            raise ValidationError("List the choices, one on each line.")
        elif len(set(map(key_of, choices))) < len(choices):
            raise ValidationError("List each choice only once.")
        return choices


class ValueField(forms.CharField):
    """What to do to one of a tracker's values. It stays as typed, for the action to read."""

    def __init__(self, tracker: Tracker, blank: str, options: list[str], **more: Any) -> None:
        widget: forms.Widget = forms.TextInput(VERBATIM_INPUT if tracker.is_number else None)
        if tracker.holds in (Tracker.Holds.CHOICE, Tracker.Holds.CITIZEN):
            widget = forms.Select(choices=[("", blank), *zip(options, options, strict=True)])
        super().__init__(max_length=LINE_LENGTH, required=False, widget=widget, **more)
        self.tracker = tracker

    def validate(self, value: str) -> None:
        if value and self.tracker.is_number:
            try:
                tracker_values.read_edit(self.tracker, value)
            except Malformed as refusal:
                raise ValidationError(str(refusal)) from None


class CellForm(forms.Form):
    """A number's box starts empty, since "-3" left in it would take 3 away."""

    comment = forms.CharField(label="Why", max_length=LINE_LENGTH, help_text="This is logged.")
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, cell: Cell, data: Any) -> None:
        number = cell.tracker.is_number
        initial = {"value": "" if number else cell.value, "version": cell.version}
        super().__init__(data, initial=initial)
        self.fields["value"] = ValueField(
            cell.tracker,
            "Empty",
            tracker_values.options(cell.tracker),
            label="Change" if number else "New value",
            help_text=SIGNS if number else "",
        )
        self.order_fields(["value"])


class CellsForm(forms.Form):
    comment = forms.CharField(label="Why", max_length=LINE_LENGTH, help_text="This is logged.")
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)

    def __init__(self, tracker: Tracker, data: Any) -> None:
        super().__init__(data, initial={"seen": tracker.game.last_entry}, label_suffix="")
        self.guide = SIGNS if tracker.is_number else "Give each new value."
        self.values = scores.values_of(tracker)
        box = partial(ValueField, tracker, "No change", tracker_values.options(tracker))
        for citizen, value in self.values.items():
            self.fields[f"for_{citizen.pk}"] = box(label=f"{citizen}, now {value or 'empty'}")
        self.fields["others"] = box(label="Every other living citizen")

    def typed(self) -> dict[int, str]:
        given = self.cleaned_data
        return {
            citizen.pk: typed
            for citizen in self.values
            if (typed := given[f"for_{citizen.pk}"] or (given["others"] if citizen.alive else ""))
        }


class RetirementForm(forms.Form):
    comment = forms.CharField(label="Why", max_length=LINE_LENGTH, help_text="This is logged.")


class ChanceForm(CitingForm):
    purpose = forms.CharField(
        label="What it decides",
        max_length=LINE_LENGTH,
        help_text="Say so now: it is logged with the result.",
    )


class RollForm(ChanceForm):
    dice = forms.CharField(
        max_length=40,
        widget=forms.TextInput(VERBATIM_INPUT),
        help_text="2d6+1 is two dice of six sides, plus one.",
    )
    field_order = ["dice"]


class PickForm(ChanceForm):
    options = LinesField(label="Pick from", help_text="One on each line.")
    field_order = ["options"]
