"""A file's lines, put through the same forms as a page's fields."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone

from games import registry
from games.assignments import files
from games.assignments.forms.fields import MomentField
from games.assignments.forms.problems import ProblemForm, field_name
from games.assignments.forms.settings import DAYS_END, SettingsForm
from games.assignments.models import Assignment, Problem
from games.engine.refusals import Malformed
from games.forms import VERBATIM_INPUT, ProseField, TextFileField
from games.models import Course
from games.play.problem_kinds import Compute, Setting
from games.play.textbooks import or_default

_YES_OR_NO = {"yes": "on", "on": "on", "true": "on", "no": "", "off": "", "false": ""}


class Unsaved(NamedTuple):
    assignment: Assignment
    problems: Sequence[Problem]


class Unreadable(Malformed):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def blank(course: Course | None) -> Assignment:
    return Assignment(textbook=or_default(course.textbook if course else ""))


def read_assignment(text: str, course: Course | None, compute: Compute) -> Unsaved:
    """Raises `Unreadable`, with every fault that it finds. Times are in the current zone."""
    try:
        sheet = files.read(text)
    except Malformed as fault:
        raise Unreadable([str(fault)]) from None
    assignment, faults = blank(course), []
    data = {"title": "Untitled"} | _joined(sheet.settings)
    if (steps := _YES_OR_NO.get(data.get("checks_steps", "yes").casefold())) is None:
        faults.append(f"Line {sheet.settings['checks_steps'][0].number}: Write yes or no.")
    if "hint_percent" in data:
        data.setdefault("hints", Assignment.Hints.COSTLY.value)
    settings = SettingsForm(assignment, data | {"checks_steps": steps})
    for name, errors in settings.errors.items():
        faults.append(f"Line {sheet.settings[name][0].number}: {errors[0]}")
    if "textbook" in settings.errors:
        raise Unreadable(faults)
    for name, value in settings.cleaned_data.items():
        setattr(assignment, name, value)
    problems = []
    for block in sheet.blocks:
        lines = {field_name(name): each for name, each in block.lines.items()}
        form = ProblemForm(
            block.kind, Setting(course, assignment.textbook, compute), _joined(lines)
        )
        for name, errors in form.errors.items():
            given = [line for line in lines.get(name, ()) if line.text] or block.lines[""]
            line = given[min(form.flaw.index if form.flaw else 0, len(given) - 1)]
            faults.append(f"Line {line.number}: {errors[0]}")
        if form.is_valid():
            problems.append(form.problem)
    if faults:
        raise Unreadable(faults)
    return Unsaved(assignment, problems)


def _joined(lines: Mapping[str, Sequence[files.Line]]) -> dict[str, Any]:
    return {name: "\n".join(line.text for line in each) for name, each in lines.items()}


class ImportForm(forms.Form):
    file = TextFileField(label="An assignment file", required=False, max_bytes=files.MAX_BYTES)
    text = ProseField(
        "Or its text",
        files.MAX_BYTES,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, **VERBATIM_INPUT}),
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Choose a file, or paste an assignment.")


class ReadyTermForm(forms.Form):
    term = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial=lambda: next(iter(registry.ready_terms), None),
        choices=lambda: [
            (title, f"{title}: {len(sets_in(''))} weekly sets")
            for title, sets_in in registry.ready_terms.items()
        ],
    )
    first_due = MomentField(
        "The first is due",
        DAYS_END,
        "Each opens a week before it is due, and the next is due a week later.",
        required=True,
    )

    def read(self, course: Course, compute: Compute) -> list[Unsaved]:
        # Adding to a local time keeps the time on the clock.
        first, week = timezone.localtime(self.cleaned_data["first_due"]), timedelta(weeks=1)
        title, sets = self.cleaned_data["term"], []
        for number, file in enumerate(registry.ready_terms[title](course.textbook)):
            unsaved = read_assignment(file.read_text("utf-8"), course, compute)
            unsaved.assignment.due_at = first + number * week
            unsaved.assignment.opens_at = first + (number - 1) * week
            sets.append(unsaved)
        return sets
