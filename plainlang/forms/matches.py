from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.access import Visitor
from games.engine.refusals import Refusal
from games.forms import VERBATIM_INPUT, NameField, ProseField, TextFileField
from games.models import Course
from plainlang.engine import matchfile
from plainlang.engine.matches import Difficulty, Match
from plainlang.engine.quotations import MAX_QUOTATION, places
from plainlang.logic.form import read_norm
from plainlang.logic.notation import MAX_CHARACTERS
from plainlang.logic.statements import LETTERS, Sentences, Statement
from plainlang.models.matches import Audience, Visibility

READING_FIELDS = (
    "other_reading",
    *(f"other_reading_{number}" for number in range(2, matchfile.MAX_OTHER_READINGS + 1)),
)


class ParagraphField(ProseField):
    """Text as a match file will hold it."""

    def __init__(
        self, max_length: int, rows: int = 0, label: str | None = None, **options: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
        super().__init__(label, max_length, widget=widget, **{"required": False, **options})

    def to_python(self, value: Any) -> str:
        return matchfile.tidy(value or "")


class NoteField(ParagraphField):
    def to_python(self, value: Any) -> str:
        return matchfile.tidy_lines(value or "")


class NormForm(forms.Form):
    """The sentences and the norm: all that the live checks need."""

    norm = ParagraphField(
        MAX_CHARACTERS,
        required=True,
        error_messages={"required": "Give the norm, such as IF a AND b, THEN c."},
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for letter in LETTERS:
            self.fields[f"sentence_{letter}"] = ParagraphField(
                matchfile.MAX_SENTENCE, rows=2, label=f"Sentence {letter}"
            )

    @property
    def rows(self) -> dict[str, forms.BoundField]:
        return {letter: self[f"sentence_{letter}"] for letter in LETTERS}

    @property
    def sentences(self) -> Sentences:
        """As typed, valid or not. A blank row is no sentence."""
        typed = {letter: matchfile.tidy(row.value() or "") for letter, row in self.rows.items()}
        return {letter: text for letter, text in typed.items() if text}

    def _statement(self, name: str) -> Statement:
        try:
            return read_norm(self.cleaned_data[name], self.sentences)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal

    def clean_norm(self) -> Statement:
        return self._statement("norm")

    def clean(self) -> None:
        if len(self.sentences) < matchfile.MIN_SENTENCES:
            raise ValidationError(f"A match needs at least {matchfile.MIN_SENTENCES} sentences.")


class MatchForm(NormForm):
    provision = ProseField(
        "The provision's text",
        matchfile.MAX_TEXT,
        "Optional. Players see it only after they have played.",
        rows=7,
        required=False,
    )
    ambiguous = NoteField(
        matchfile.MAX_AMBIGUOUS * (MAX_QUOTATION + 1),
        rows=2,
        label="The ambiguous words",
        help_text="Optional. Copy them from the provision, one place a line. To mark only some "
        "words of a line, put them in braces: sells {or} lets.",
    )
    title = ParagraphField(
        matchfile.MAX_TITLE,
        required=True,
        help_text="Players see it from the start, so do not name the provision.",
        error_messages={"required": "Give the match a title."},
    )
    difficulty = forms.TypedChoiceField(
        choices=[(level.value, level.capitalize()) for level in Difficulty],
        coerce=Difficulty,
        initial=Difficulty.MEDIUM.value,
    )
    citation = ParagraphField(matchfile.MAX_CITATION, help_text="Optional. Shown after play.")
    note = NoteField(matchfile.MAX_NOTE, rows=3, help_text="Optional. Shown after play.")
    visibility = forms.ChoiceField(
        label="Who can find it",
        initial=Visibility.PRIVATE.value,
        widget=forms.RadioSelect,
        help_text="Only you can choose a private match for a table. Anyone can play a public one.",
    )
    name = NameField(
        label="Your name",
        help_text="The match is kept under this name.",
        error_messages={"required": "Give a name to keep the match under."},
    )

    def __init__(self, *args: Any, author: Visitor, **options: Any) -> None:
        super().__init__(*args, **options)
        for number, name in enumerate(READING_FIELDS, 1):
            self.fields[name] = ParagraphField(MAX_CHARACTERS, label=f"Other reading {number}")
        if author.pk:
            del self.fields["name"]
        self.audiences = {Audience(each): each.label for each in Visibility}
        taught = Course.objects.filter(instructors=author.pk or 0).order_by("archived", "name")
        for course in taught:
            self.audiences[Audience(Visibility.PRIVATE, course.pk)] = f"Shared with {course.name}"
        field = self.fields["visibility"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(str(each), label) for each, label in self.audiences.items()]
        if taught:
            field.help_text = (
                f"{field.help_text} A course's students can practise on a match shared with it, "
                "so keep a match for grades private."
            )

    def clean_provision(self) -> str:
        """A match file knows only one kind of line break."""
        return "\n".join(self.cleaned_data["provision"].splitlines())

    def clean_visibility(self) -> Audience:
        return next(each for each in self.audiences if str(each) == self.cleaned_data["visibility"])

    @property
    def readings(self) -> list[forms.BoundField]:
        return [self[name] for name in READING_FIELDS]

    @property
    def has_others(self) -> bool:
        return any(field.value() for field in (*self.readings, self["ambiguous"]))

    def clean_ambiguous(self) -> tuple[str, ...]:
        quoted = tuple(filter(None, self.cleaned_data["ambiguous"].splitlines()))
        if len(quoted) > matchfile.MAX_AMBIGUOUS or any(len(q) > MAX_QUOTATION for q in quoted):
            raise ValidationError(
                f"Mark at most {matchfile.MAX_AMBIGUOUS} places, "
                f"each of at most {MAX_QUOTATION} characters."
            )
        if provision := self.cleaned_data.get("provision"):
            for words, place in zip(quoted, places(provision, quoted), strict=True):
                if place is None:
                    raise ValidationError(f"The provision does not have the words “{words}”.")
        return quoted

    def clean(self) -> None:
        for name in filter(self.cleaned_data.get, READING_FIELDS):
            try:
                self.cleaned_data[name] = self._statement(name)
            except ValidationError as error:
                self.add_error(name, error)
        super().clean()

    def match(self) -> Match:
        """Raises a refusal rather than give a match whose file could not be read again."""
        names = ("title", "norm", "difficulty", "citation", "note", "ambiguous")
        typed = Match(sentences=self.sentences, **{name: self.cleaned_data[name] for name in names})
        others = [self.cleaned_data[name] for name in READING_FIELDS if self.cleaned_data[name]]
        return matchfile.read_match(matchfile.write_match(typed.with_readings(others)))


def fields_of(match: Match) -> dict[str, str]:
    """What a `MatchForm` starts from."""
    return {
        "title": match.title,
        "difficulty": match.difficulty.value,
        "citation": match.citation,
        "note": match.note,
        "norm": matchfile.write_statement(match.norm),
        "ambiguous": "\n".join(match.ambiguous),
        **dict(
            zip(READING_FIELDS, map(matchfile.write_statement, match.other_readings), strict=False)
        ),
        **{f"sentence_{letter}": text for letter, text in match.sentences.items()},
    }


class ProvisionForm(forms.Form):
    provision = ProseField("The provision's text", matchfile.MAX_TEXT)


class ImportForm(forms.Form):
    file = TextFileField(label="A match file", required=False, max_bytes=2 * matchfile.MAX_FILE)
    text = forms.CharField(
        label="Or its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, **VERBATIM_INPUT}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        text = self.cleaned_data["file"] or self.cleaned_data["text"]
        if not text.strip():
            raise ValidationError("Choose a file, or paste a match.")
        try:
            self.cleaned_data["match"] = matchfile.read_match(text)
        except Refusal as refusal:
            if not self.cleaned_data["text"].strip() and "\0" not in text:
                # A browser forgets the chosen file, so offer its text to be mended in the page.
                self.data = {"text": text}
            raise ValidationError(str(refusal)) from refusal
