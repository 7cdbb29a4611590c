from django import forms
from django.http import QueryDict

from games.courses import mentions
from games.models import Student


class EraseForm(forms.Form):
    theirs = forms.MultipleChoiceField(
        label="These have part of the name. Tick any that mean this student",
        help_text="The name is removed from those that you tick. The rest stay as they are.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    confirmed = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to erase this student."},
    )

    def __init__(self, student: Student, data: QueryDict | None) -> None:
        super().__init__(data)
        doubts = [
            (each.key, each.without_sure) for each in mentions.passages(student) if each.in_doubt
        ]
        if doubts:
            self.fields["theirs"].choices = doubts  # type: ignore[attr-defined]
        else:
            del self.fields["theirs"]
