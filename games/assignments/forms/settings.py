"""An assignment's title, times and rules."""

from datetime import time
from typing import Any

from django import forms

from games import registry
from games.assignments.forms.fields import (
    CountField,
    LineField,
    MomentField,
    WordChoiceField,
    YesNoField,
)
from games.assignments.models import Assignment
from games.assignments.terms import MOST_ATTEMPTS
from games.forms import ProseField

DAYS_END = time(23, 59)
LONGEST_PAPER = 24 * 60


class SettingsForm(forms.Form):
    title = LineField(max_length=100)
    instructions = ProseField("Instructions", 5000, "Optional.", 8, required=False)
    textbook = WordChoiceField(choices=lambda: list(registry.textbooks.items()), required=False)
    opens_at = MomentField("Opens", time(), "Leave it empty to open as soon as you publish.")
    due_at = MomentField("Due", DAYS_END, "Work is on time until that minute has ended.")
    late_until = MomentField("Take late work until", DAYS_END, "Leave it empty to take none.")
    late_percent = CountField("Late work earns, in %", 0, 100)
    attempts = CountField("Attempts at each problem", 1, MOST_ATTEMPTS, "Empty for no limit.")
    hints = WordChoiceField(choices=Assignment.Hints.choices, required=False)
    hint_percent = CountField("Each hint costs, in %", 1, 100, "If hints are at a cost.")
    answers = WordChoiceField(
        label="Show model answers", choices=Assignment.Answers.choices, required=False
    )
    checks_steps = YesNoField("Check each step as it is typed", "Typos are flagged either way.")
    minutes = CountField(
        "Time limit, in minutes",
        1,
        LONGEST_PAPER,
        "Makes it a timed paper, with no hints. Each student’s clock starts when they open it. It "
        "cannot stop them using another browser or a friend: for that, supervise the room.",
    )

    GROUPS = {
        "What": ("title", "instructions", "textbook"),
        "When": ("opens_at", "due_at", "late_until", "late_percent", "minutes"),
        "Help": ("attempts", "hints", "hint_percent", "checks_steps", "answers"),
    }

    def __init__(self, assignment: Assignment, data: Any = None) -> None:
        self.assignment = assignment
        initial = {name: getattr(assignment, name) for name in self.base_fields}
        super().__init__(data, initial=initial)
        # Its problems were read and checked in that book.
        if assignment.pk or len(registry.textbooks) == 1:
            self.fields["textbook"].widget = forms.HiddenInput()
            self.fields["textbook"].disabled = bool(assignment.pk)

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.GROUPS.items()]

    def clean(self) -> None:
        values = self.cleaned_data
        for name in ("textbook", "late_percent", "hints", "hint_percent", "answers"):
            if name in values and values[name] in (None, ""):
                values[name] = self.initial[name]
        opens, due, late = (values.get(name) for name in ("opens_at", "due_at", "late_until"))
        if opens and due and due <= opens:
            self.add_error("due_at", "This must be after it opens.")
        if late and not due and "due_at" in values:
            self.add_error("late_until", "Work can be late only if it has a time when it is due.")
        elif late and due and late <= due:
            self.add_error("late_until", "This must be after it is due.")
