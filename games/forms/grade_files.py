"""Which of a course grade's columns go into a gradebook's file, and where."""

from collections.abc import Sequence
from decimal import Decimal

from django import forms
from django.http import QueryDict

from games import registry
from games.courses.course_grades import LADDER, Column
from games.engine.rosters.grade_columns import brightspace_item
from games.engine.rosters.layouts import Layout
from games.engine.rosters.sheets import Sheet
from games.forms.rosters import FillForm, HeadingForm

LEAVE_OUT = "none"


def usual_heading(column: Column) -> str:
    """Never “total”, which marks a column that Moodle calculates."""
    part = registry.grade_parts.get(column.slug)
    return f"Moothall {column.title if part and part.title_is_a_name else column.title.lower()}"


def _prefix(column: Column) -> str | None:
    return None if column.slug == LADDER else column.slug


class _NameForm(HeadingForm):
    def __init__(self, column: Column, query: QueryDict, *, one_of_several: bool) -> None:
        self.prefix = _prefix(column)
        name = self.add_prefix("heading")
        super().__init__({name: query.get(name, usual_heading(column))})
        if one_of_several:
            field = self.fields["heading"]
            field.required = False
            field.label = f"{column.title}, out of {column.weight.normalize():f}"

    def clean_heading(self) -> str:
        return super().clean_heading() if self.cleaned_data["heading"] else ""


class NewColumns:
    """The names of a new file's columns. Of several, one with no name is left out."""

    def __init__(self, columns: Sequence[Column], query: QueryDict) -> None:
        self.columns = columns
        self.forms = [_NameForm(each, query, one_of_several=len(columns) > 1) for each in columns]
        names: set[str] = set()
        for form in self.forms:
            if form.is_valid() and (name := form.cleaned_data["heading"]):
                _note_name(form, name, names)
        if not names and self.is_valid():
            self.forms[0].add_error("heading", "Name at least one column.")

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    def chosen(self) -> list[tuple[Column, str]]:
        """Until the names are valid, the usual ones."""
        if not self.is_valid():
            return [(column, usual_heading(column)) for column in self.columns]
        names = (form.cleaned_data["heading"] for form in self.forms)
        return [(column, name) for column, name in zip(self.columns, names, strict=True) if name]


def _note_name(form: forms.Form, name: str, taken: set[str]) -> None:
    key = brightspace_item(name).casefold()
    if key in taken:
        form.add_error("heading", "Another column has this name. Choose another.")
    taken.add(key)


class _OneOfSeveral(FillForm):
    def __init__(self, sheet: Sheet, layout: Layout, part: Column, data: QueryDict | None) -> None:
        self.prefix = _prefix(part)
        super().__init__(sheet, layout, part.weight, data)
        field = self.fields["column"]
        assert isinstance(field, forms.ChoiceField)
        field.widget = forms.Select()
        field.choices = [*field.choices, (LEAVE_OUT, "Leave it out")]  # type: ignore[misc]
        name = usual_heading(part)
        # A gradebook adds its own number or maximum to the name that it was given.
        sent_before = (at for at in self.maximums if self.header[int(at)].startswith(name))
        self.initial = {"heading": name, "column": next(sent_before, "new")}

    def clean(self) -> None:
        if self.cleaned_data.get("column") == LEAVE_OUT:
            self.errors.clear()
        else:
            super().clean()


class FilledColumns:
    """Where each column goes in an uploaded file."""

    def __init__(
        self, sheet: Sheet, layout: Layout, columns: Sequence[Column], data: QueryDict | None
    ) -> None:
        self.forms: list[tuple[Column, FillForm]] = (
            [(each, _OneOfSeveral(sheet, layout, each, data)) for each in columns]
            if len(columns) > 1
            else [(each, FillForm(sheet, layout, each.weight, data)) for each in columns]
        )
        places: set[int] = set()
        names: set[str] = set()
        for _, form in self._wanted():
            where = form.column()
            if isinstance(where, str):
                _note_name(form, where, names)
            elif where in places:
                form.add_error("column", "Another part goes in that column. Choose another.")
            else:
                places.add(where)
        if self.is_valid() and not self._wanted():
            self.forms[0][1].add_error("column", "Choose at least one column to fill.")

    def _wanted(self) -> list[tuple[Column, FillForm]]:
        return [
            (column, form)
            for column, form in self.forms
            if form.is_valid() and form.cleaned_data["column"] != LEAVE_OUT
        ]

    def is_valid(self) -> bool:
        return all(form.is_valid() for _, form in self.forms)

    def chosen(self) -> list[tuple[Column, int | str, Decimal]]:
        """Each with its place or new name, and what it is out of unless the file says. Until the
        choices are valid, each goes in a new column."""
        if not self.is_valid():
            return [(column, usual_heading(column), column.weight) for column, _ in self.forms]
        return [
            (column, form.column(), form.cleaned_data["maximum"] or column.weight)
            for column, form in self._wanted()
        ]
