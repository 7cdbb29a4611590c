"""The sheet of each intervention: what it will do, its common reasons, and what else it asks."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from games.courses import duplicate_names
from games.engine.table import Outcome
from games.models import Hour, Student, Table

POOR_PAIRING = "A poor pairing"
RESULTS = {
    Outcome.WON: "Won",
    Outcome.MIDDLE: "Middle",
    Outcome.DRAWN: "Drew",
    Outcome.LOST: "Lost",
}


def _radios(inline: bool = True) -> forms.RadioSelect:
    return forms.RadioSelect({"class": "compact"} if inline else {})


class InterventionForm(forms.Form):
    """Each of `reasons` is a button that sends the form, along with anything typed."""

    verb: str
    title: str
    explanation: str
    reasons: tuple[str, ...]

    ready_reason = forms.CharField(required=False, max_length=100)
    reason = forms.CharField(label="Or in your own words", required=False, max_length=500)

    def __init__(self, data: QueryDict | None, hour: Hour, table: Table | None) -> None:
        super().__init__(data)
        self.hour, self.table = hour, table
        self.names = duplicate_names.for_instructors(hour.course_id)
        self.ask()
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.label_from_instance = lambda student: self.names[student.pk]  # type: ignore[assignment,method-assign]

    def ask(self) -> None:
        """Add the fields that depend on the hour or the table."""

    @property
    def heading(self) -> str:
        return self.title.format(f"table {self.table.number}" if self.table else "the hour")

    @property
    def players(self) -> list[str]:
        placings = self.table.placings.all() if self.table else ()
        return [self.names[placing.student_id] for placing in placings]

    @property
    def particulars(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in InterventionForm.base_fields]

    @property
    def full_reason(self) -> str:
        parts = (self.cleaned_data.get(name) for name in InterventionForm.base_fields)
        return ": ".join(filter(None, parts))

    def clean(self) -> None:
        if not self.full_reason and not self.has_error("reason"):
            self.add_error("reason", "Tap a reason above, or type one. It goes in the log.")


class PauseForm(InterventionForm):
    verb, title = "Pause", "Pause {}"
    explanation = "Clocks stand still and nobody can move. Players can go on writing their drafts."
    reasons = ("To explain something", "A question", "Connection trouble", "A break")


class ResumeForm(InterventionForm):
    verb, title = "Resume", "Resume {}"
    explanation = "Play goes on, with the time that was left."
    reasons = ("Ready to go on", "Paused by mistake")


class AddTimeForm(InterventionForm):
    verb, title = "Add time", "Add time to {}"
    reasons = ("More time needed", "Connection trouble", "An interruption", "A late start")

    def ask(self) -> None:
        choices = (1, 2, 5) if self.table else (5, 10, 15)
        self.explanation = (
            "This lengthens the present wait. Later ones have their usual time."
            if self.table
            else "New tables are seated for this much longer. No table's own clock changes."
        )
        self.fields["minutes"] = forms.TypedChoiceField(
            choices=[(n, str(n)) for n in choices], coerce=int, initial=choices[0], widget=_radios()
        )


class ReseatForm(InterventionForm):
    verb, title = "Reseat", "Reseat {}"
    explanation = (
        "The game stops with no result, and its players wait for a new table. "
        "Whoever you take out is marked gone. The others may well sit together again, unless "
        "they are kept apart: then they wait for other players, perhaps until the next round."
    )
    reasons = ("A player had to leave", "Connection trouble", "A bad deal", POOR_PAIRING)

    def ask(self) -> None:
        assert self.table
        self.fields["without"] = forms.ModelChoiceField(
            Student.objects.filter(placings__table=self.table),
            label="Take out",
            required=False,
            blank=True,
            empty_label="Nobody",
            widget=_radios(inline=False),
        )
        self.initial["without"] = ""
        self.fields["apart"] = forms.BooleanField(
            label="Keep them apart at their next table",
            help_text="This is always done for a poor pairing.",
            required=False,
        )

    @property
    def keeps_apart(self) -> bool:
        return bool(self.cleaned_data["apart"] or self.cleaned_data["ready_reason"] == POOR_PAIRING)


class VoidForm(InterventionForm):
    verb, title = "Void", "Void {}"
    explanation = (
        "The game will not count for anyone, and stops if it is still going. "
        "Teams and grades are worked out again. You can restore a result later."
    )
    reasons = ("Connection trouble", "A player had to leave", "Outside help", "An agreed result")


class RestoreForm(InterventionForm):
    verb, title = "Restore", "Restore {}"
    explanation = "Its result counts again. Teams and grades are worked out again."
    reasons = ("Voided by mistake", "The doubt was cleared up")


class OverruleForm(InterventionForm):
    verb, title = "Overrule", "Overrule {}"
    explanation = (
        "The ladder counts these outcomes in place of the referee's, and the game stops if it is "
        "still going. Teams and grades are worked out again."
    )
    reasons = ("A slip of the finger", "Connection trouble", "Decided on the position", "An appeal")

    def ask(self) -> None:
        assert self.table
        self.placings = list(self.table.placings.all())
        choices = [
            (outcome.value, label)
            for outcome, label in RESULTS.items()
            if outcome is not Outcome.MIDDLE or len(self.placings) > 2
        ]
        for placing in self.placings:
            self.fields[f"seat_{placing.seat}"] = forms.TypedChoiceField(
                label=self.names[placing.student_id],
                choices=choices,
                coerce=Outcome,
                initial=placing.outcome,
                widget=_radios(),
                error_messages={"required": "Choose an outcome."},
            )

    @property
    def outcomes(self) -> dict[int, Outcome]:
        return {each.seat: self.cleaned_data[f"seat_{each.seat}"] for each in self.placings}


class SeatTogetherForm(InterventionForm):
    verb, title = "Seat them", "Seat students together"
    explanation = "They start a game now, whatever their teams. Each keeps their own level."
    reasons = ("Waiting too long", "A late arrival", "A make-up game", "A demonstration")

    def ask(self) -> None:
        waiting = Student.objects.filter(
            attendances__hour=self.hour, attendances__present=True, dropped=False
        ).exclude(placings__live=True)
        self.fields["students"] = forms.ModelMultipleChoiceField(
            waiting,
            label="Two or three of those who wait",
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose two or three students.",
                "invalid_choice": "Someone you chose is no longer waiting. Choose again.",
            },
        )

    def clean_students(self) -> Any:
        if len(self.cleaned_data["students"]) not in (2, 3):
            raise ValidationError("Choose two or three students.")
        return self.cleaned_data["students"]


class CutRunoffForm(InterventionForm):
    verb, title = "Cut it short", "Cut the run-off short"
    explanation = (
        "The run-off is the first games, which sort players into teams. Its tables stop with no "
        "result, everyone who has no team yet joins team 2, and all who wait are seated."
    )
    reasons = ("Short of time", "Too many draws")


class LastRoundForm(InterventionForm):
    verb, title = "Make it the last", "Make this the last round"
    explanation = (
        "The games now under way are the last, and the hour ends by itself when they have. "
        "Only players whose table is stopped are seated again. Until then you can take this back."
    )
    reasons = ("Class is nearly over", "Enough games played")


class PlayOnForm(InterventionForm):
    verb, title = "Play on", "Play on after this round"
    explanation = "Players are seated again as usual, until the hour's time is up."
    reasons = ("There is time for more", "Called by mistake")


class EndForm(InterventionForm):
    verb, title = "End it", "End {}"
    explanation = "Nobody more is seated. This cannot be undone."
    reasons = ("Class is over", "Enough games played", "An interruption", "Opened by mistake")

    def ask(self) -> None:
        if not self.hour.tables.filter(closed_at=None).exists():
            return
        choices = [("finish", "Let them finish"), ("stop", "Stop them, with no result")]
        if self.hour.stage == Hour.Stage.ENDED:
            del choices[0]
        self.fields["tables"] = forms.ChoiceField(
            label="Tables that are still playing",
            choices=choices,
            initial=choices[0][0],
            widget=_radios(inline=False),
            error_messages={
                "required": "Some tables have begun meanwhile. Say what becomes of them.",
                "invalid_choice": "The hour has already ended.",
            },
        )

    @property
    def stops_tables(self) -> bool:
        return self.cleaned_data.get("tables") == "stop"
