"""What an instructor grants or gives to particular students."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.actions.grades import REASON_LENGTH
from games.assignments.forms.fields import CountField, MomentField, YesNoField
from games.assignments.forms.settings import DAYS_END, LONGEST_PAPER
from games.assignments.models import Assignment
from games.assignments.terms import MOST_ATTEMPTS
from games.courses import duplicate_names
from games.engine.computer import Strength
from games.engine.wording import counted
from games.forms import ProseField
from games.models import Hour, Section, Student
from games.models.rooms import STRENGTHS


class ExtensionForm(forms.Form):
    who = forms.ChoiceField(label="For")
    due_at = MomentField("Due", DAYS_END, "Work that was late, and is now in time, earns in full.")
    more_minutes = CountField(
        "More minutes", 0, LONGEST_PAPER, "In all. Someone who has finished can go on for these."
    )
    more_attempts = CountField("More attempts at each problem", 0, MOST_ATTEMPTS)
    excused = YesNoField("Excused", "The assignment is then left out of their grade.")
    reason = forms.CharField(
        max_length=REASON_LENGTH, required=False, help_text="Optional. It goes in the course’s log."
    )

    def __init__(self, assignment: Assignment, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.assignment, course = assignment, assignment.course
        names = duplicate_names.for_instructors(course.pk)
        students = assignment.students if assignment.makes_up_id else course.students
        self._sections = {f"section-{each.pk}": each for each in course.sections.all()}
        self._students = {f"student-{each.pk}": each for each in students.filter(dropped=False)}
        groups = {
            "Sections": [(key, each.name) for key, each in self._sections.items()],
            "Students": [(key, names[each.pk]) for key, each in self._students.items()],
        }
        choices = [("", "Choose…"), *((title, each) for title, each in groups.items() if each)]
        self.fields["who"].choices = choices  # type: ignore[attr-defined]
        needs = {"due_at": "due_at", "more_minutes": "minutes", "more_attempts": "attempts"}
        for name, setting in needs.items():
            if not getattr(assignment, setting):
                del self.fields[name]

    def clean_who(self) -> Student | Section:
        key = self.cleaned_data["who"]
        return self._students.get(key) or self._sections[key]

    def clean_due_at(self) -> Any:
        due = self.cleaned_data["due_at"]
        if due and due <= self.assignment.due_at:
            raise forms.ValidationError("An extension must be later than the class’s deadline.")
        return due

    @property
    def granted(self) -> dict[str, Any]:
        names = ("due_at", "more_minutes", "more_attempts", "excused")
        return {name: value for name in names if (value := self.cleaned_data.get(name))}

    def clean(self) -> None:
        if not self.errors and not self.granted:
            raise forms.ValidationError("Give them something: a later time, say, or an excuse.")


class MarkForm(forms.Form):
    given = CountField(
        "Your mark, in %",
        0,
        100,
        "It replaces the referee’s verdict. Hints and lateness still cost. Empty withdraws it.",
    )
    comment = ProseField("Comment", REASON_LENGTH, "The student sees it.", 2, required=False)


class QuickMarkForm(MarkForm):
    """A button that names a mark comes after the field, and so replaces what is typed there."""

    attempt = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    accept = forms.NullBooleanField(required=False)


class MakeUpForm(forms.Form):
    students = forms.TypedMultipleChoiceField(coerce=int, widget=forms.CheckboxSelectMultiple)
    strength = forms.ChoiceField(
        label="The computer’s strength", choices=STRENGTHS, initial=Strength.STUDENT.value
    )
    due_at = MomentField("Due", DAYS_END)

    def __init__(self, hour: Hour, short: Mapping[int, int], data: Any = None) -> None:
        """`short` is how many games each student lacks."""
        super().__init__(data, initial={"students": list(short) if len(short) == 1 else []})
        names = duplicate_names.for_instructors(hour.course_id)
        self.fields["students"].choices = [  # type: ignore[attr-defined]
            (pk, f"{names[pk]}: {counted(lacking, 'game')} short") for pk, lacking in short.items()
        ]
