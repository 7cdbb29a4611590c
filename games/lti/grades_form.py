"""Which columns go to a learning system, under what names, and when."""

from typing import Any

from django import forms
from django.http import QueryDict

from games.courses.course_grades import Weights
from games.forms.grade_files import usual_heading
from games.lti.grades_ledger import offered_columns
from games.lti.models import Release
from games.templatetags.grades import figure

LABEL_LENGTH = 100


class ReleaseForm(forms.Form):
    mode = forms.ChoiceField(
        choices=Release.Mode, error_messages={"required": "Choose when grades go."}
    )

    def __init__(self, weights: Weights, release: Release, data: QueryDict | None) -> None:
        super().__init__(data, initial={"mode": release.mode})
        self.release, self.columns = release, offered_columns(weights, release)
        for column in self.columns:
            # Parts and their total would count twice in a gradebook that adds up its columns.
            usual = column.slug in release.labels if release.pk else column == self.columns[-1]
            self.fields[f"send_{column.slug}"] = forms.BooleanField(
                label=f"{column.title}, out of {figure(column.weight)}",
                required=False,
                initial=usual,
            )
            self.fields[f"name_{column.slug}"] = forms.CharField(
                label=f"Name of the column for {column.title}",
                required=False,
                max_length=LABEL_LENGTH,
                initial=release.labels.get(column.slug, usual_heading(column)),
            )
        self.labels: dict[str, str] = {}

    @property
    def pairs(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"send_{each.slug}"], self[f"name_{each.slug}"]) for each in self.columns]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for column in self.columns:
            if values.get(f"send_{column.slug}") and (name := f"name_{column.slug}") in values:
                label = " ".join(values[name].split()) or usual_heading(column)
                if label.casefold() in map(str.casefold, self.labels.values()):
                    self.add_error(name, "Another column has this name. Choose another.")
                self.labels[column.slug] = label
        sending = values.get("mode") != Release.Mode.HELD
        if sending and not (self.labels or self.errors or self.release.released_at):
            self.add_error(None, "Tick at least one column to send.")
        return values
