import re
from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.template.defaultfilters import filesizeformat
from django.urls import reverse

from games.engine.normalising import one_line
from games.engine.refusals import Malformed
from games.engine.texts import read_text
from games.lib import form_tokens
from games.lib.short_codes import read_code
from games.models import Course, Person, Room, Student
from games.models.courses import CLASS_CODE_LENGTH, PERSONAL_CODE_LENGTH
from games.models.people import NAME_LENGTH, USERNAME_LENGTH

VERBATIM_INPUT = {
    "autocapitalize": "off",
    "autocomplete": "off",
    "autocorrect": "off",
    "spellcheck": "false",
    "class": "mono",
}


def number_in(data: QueryDict, name: str) -> int:
    """A number that the page itself put in a form."""
    if not re.fullmatch("[0-9]{1,9}", number := data.get(name, "")):
        raise Malformed("This form is incomplete. Reload the page and try again.")
    return int(number)


class Renderer(TemplatesSetting):
    form_template_name = "games/forms/form.html"
    field_template_name = "games/forms/field.html"


class NameField(forms.CharField):
    """A name on one line, without the invisible characters that would let it pass for another."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "nickname"})
        super().__init__(**{"max_length": NAME_LENGTH, "widget": widget, **options})

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


class ProseField(forms.CharField):
    """Several lines. A browser sends each break as two characters, and they count as one."""

    def __init__(
        self, label: str | None, max_length: int, help_text: str = "", rows: int = 3, **options: Any
    ) -> None:
        options.setdefault("widget", forms.Textarea({"rows": rows}))
        super().__init__(label=label, max_length=max_length, help_text=help_text, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would cut a long paste short and not say so.
        return {}


class TextFileField(forms.FileField):
    """An uploaded file as text, however it was encoded."""

    def __init__(self, *, max_bytes: int, **options: Any) -> None:
        self.max_bytes = max_bytes
        super().__init__(**options)

    def clean(self, data: Any, initial: Any = None) -> str:
        upload = super().clean(data, initial)
        if not upload:
            return ""
        if upload.size > self.max_bytes:
            raise ValidationError(f"This file is over {filesizeformat(self.max_bytes)}.")
        try:
            return read_text(upload.read())
        except Malformed as refusal:
            raise ValidationError(str(refusal)) from None


class NameForm(forms.Form):
    name = NameField(label="Your name")


class CodeForm(forms.Form):
    code = forms.CharField(max_length=200)

    def clean_code(self) -> str:
        """The path that the code leads to."""
        code = read_code(self.cleaned_data["code"])
        for model, route in ((Room, "room"), (Course, "join_course"), (Student, "enter")):
            if model.objects.filter(code=code).exists():
                return reverse(route, args=[code])
        if len(code) == PERSONAL_CODE_LENGTH:
            raise ValidationError("No student has this code. Check your slip, or ask for another.")
        if len(code) == CLASS_CODE_LENGTH:
            raise ValidationError("No class has this code. Check it with your instructor.")
        raise ValidationError("No room has this code. Check it against the host's screen.")


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label="Your name", help_text="As other players see it.")

    class Meta:
        model = Person
        fields = ["name", "email"]
        labels = {"email": "E-mail (optional)"}


class SignUpForm(ProfileForm, BaseUserCreationForm):  # type: ignore[type-arg]
    # One made from the nullable column would fail on an empty value.
    username = UsernameField(
        max_length=USERNAME_LENGTH, error_messages={"unique": "This username is taken."}
    )

    class Meta(ProfileForm.Meta):
        fields = ["name", "username", "email"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        # Django focuses the username, which would skip the name above it.
        self.fields["username"].widget.attrs.pop("autofocus", None)

    def save(self, commit: bool = True) -> Person:
        """The form is claimed after the hash, which is too slow to make under a lock."""
        person: Person = super().save(commit=False)
        form_tokens.claim()
        if commit:
            person.save()
        return person


class RecordForm(forms.Form):
    file = TextFileField(label="A record file", required=False, max_bytes=2 * 1024 * 1024)
    text = forms.CharField(
        label="Or its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, **VERBATIM_INPUT}),
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise ValidationError("Choose a file, or paste a record.")
