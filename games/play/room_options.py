"""The options that every room has, beside its game's own."""

from typing import Any

from django import forms
from django.db.models import Model
from django.forms import ModelForm
from django.http import QueryDict

from games.models import Room
from games.play.table_game import TableGame


class RoomOptionsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Room
        fields = ["move_seconds", "writing_seconds", "private"]


def options_forms(
    room: Room, game: TableGame[Any, Any, Any], data: QueryDict | None = None
) -> "list[ModelForm[Any]]":
    """Bound to what was sent, or else to what is stored, which may no longer be valid.

    A host can start before the options have loaded, and then sends none of them.
    """
    kinds: list[tuple[type[ModelForm[Any]], Model]]
    kinds = [(game.setup_form, game.setup(room)), (RoomOptionsForm, room)]
    stored = {name: getattr(row, name) for form, row in kinds for name in form.base_fields}
    values = data if data and stored.keys() & data.keys() else stored
    return [form(values, instance=row) for form, row in kinds]
