from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.access import Visitor
from games.engine.refusals import Malformed
from games.forms import NameField, TextFileField
from games.forms.courses import LineField
from games.lib.time_zones import zone_choices
from games.models import Course
from rigornomic.calendar import INITIAL_ZONE
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.ruleset import initial
from rigornomic.ruleset.quick_starts import QUICK_STARTS
from rigornomic.ruleset.reader import MAX_BYTES, read_rules
from rigornomic.ruleset.texts import RuleText

WORKSHOP_MINUTES = (1, 2, 3, 5, 10, 15, 30, 60)


def _acceptance() -> forms.BooleanField:
    return forms.BooleanField(
        label="I accept the authority of the rules",
        error_messages={"required": "To play, you must accept the rules (rule 101)."},
    )


class FoundingForm(forms.Form):
    name = LineField("Name of the game")
    founder = NameField(label="Your name", help_text="Other players never see it.")
    citizen_name = NameField(
        label="Your citizen's name",
        required=False,
        help_text="Your character. Leave it empty to play as Frankenstein. It stays in the record.",
    )
    quick_start = forms.ChoiceField(
        label="How do you win?",
        required=False,
        initial="",
        choices=[
            ("", "Classic: no way to win, until you enact one"),
            *((key, f"{start.title}: {start.summary}") for key, start in QUICK_STARTS.items()),
        ],
        widget=forms.RadioSelect,
        help_text="You can vote to change this later. For Sprint, choose 2-minute days.",
    )
    day_minutes = forms.TypedChoiceField(
        label="Pace",
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", "Real days"), *((n, f"Workshop: {n}-minute days") for n in WORKSHOP_MINUTES)],
        help_text="With 2-minute days, a seven-day vote takes a quarter of an hour.",
    )
    time_zone = forms.ChoiceField(
        choices=zone_choices, initial=INITIAL_ZONE, help_text="Real days end at midnight there."
    )
    course = forms.ModelChoiceField(
        Course.objects.none(),
        required=False,
        empty_label="None",
        help_text="Its students can read the game, and its instructors see who takes part.",
    )
    joining = forms.ChoiceField(
        label="Who may join",
        choices=Game.Joining.choices,
        initial=Game.Joining.INVITED,
        widget=forms.RadioSelect,
    )
    public = forms.BooleanField(label="Public: list it for anyone to read", required=False)
    wordings = TextFileField(
        label="The initial rules, as a text file",
        required=False,
        max_bytes=MAX_BYTES,
        help_text="Only the words change. The game is run in the same way.",
    )
    agreed = _acceptance()

    def __init__(self, visitor: Visitor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if visitor.pk:
            del self.fields["founder"]
        course, joining = self.fields["course"], self.fields["joining"]
        assert isinstance(course, forms.ModelChoiceField)
        assert isinstance(joining, forms.ChoiceField)
        course.queryset = Course.objects.filter(instructors=visitor.pk or 0, archived=False)
        if not course.queryset:
            del self.fields["course"]
            joining.choices = [c for c in Game.Joining.choices if c[0] != Game.Joining.COURSE]

    def clean_wordings(self) -> list[RuleText] | None:
        if not self.files.get("wordings"):
            return None
        try:
            return _initial_rules(read_rules(self.cleaned_data["wordings"]))
        except Malformed as refusal:
            raise ValidationError(str(refusal)) from None

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("joining") == Game.Joining.ANYONE and not data["public"]:
            self.add_error("public", "A game that anyone may join must be open to read. Tick this.")
        if data.get("joining") == Game.Joining.COURSE and data.get("course", True) is None:
            self.add_error("course", "Choose the course whose students may join.")


def _initial_rules(read: list[RuleText]) -> list[RuleText]:
    wanted = sorted(initial.RULES)
    numbers = [rule.number for rule in read]
    if sorted(numbers) == wanted:
        return read
    shown = "; ".join(f"{rule.number}, {rule.title}" for rule in read[:25]) or "no rules"
    missing = ", ".join(str(number) for number in wanted if number not in numbers)
    raise Malformed(
        "The file must hold rules 101 to 110 and 301 to 310, and no others. "
        + (f"Missing: {missing}. " if missing else "")
        + f"It was read as {len(read)}: {shown}{'; …' * (len(read) > 25)}."
    )


class JoiningForm(forms.Form):
    monster = forms.TypedChoiceField(
        label="Citizen to claim", coerce=int, required=False, empty_value=None
    )
    name = NameField(
        label="Your citizen's name",
        help_text="It cannot be changed, and stays in the game's record. It need not be your own.",
    )
    agreed = _acceptance()

    def __init__(self, free: Sequence[Citizen], newborn: bool, *args: Any, **options: Any) -> None:
        """`free` may be claimed, and with `newborn` so may a monster made for the purpose."""
        super().__init__(*args, **options)
        monster = self.fields["monster"]
        assert isinstance(monster, forms.ChoiceField)
        monster.choices = [("", "A new one")] * newborn + [(str(c.pk), c.name) for c in free]
        monster.required = not newborn
        monster.error_messages["invalid_choice"] = "Someone else has claimed that one."
        if not free and not self.data.get("monster"):
            del self.fields["monster"]


class LeavingForm(forms.Form):
    confirmed = forms.BooleanField(
        label="I understand", error_messages={"required": "Tick the box to go on."}
    )
