"""VALIDITY in a class hour."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.template.defaultfilters import pluralize

from games.engine.refusals import Refusal
from games.forms import VERBATIM_INPUT
from games.models import Course, Hour, Room
from games.play.table_game import HourRules
from validity.display.wording import word_practise
from validity.engine.squares import read_squares, write_squares
from validity.forms import SetupForm
from validity.logic.books import book_named
from validity.models import Setup

MAX_DEALS = 20


def _row_labels(options: Mapping[str, object]) -> object:
    """An hour that was planned before there was a choice labelled only rules."""
    return options.get("row_labels", Setup.RowLabels.RULES.value)


class HourForm(SetupForm):
    """A room's options, with any number of hand-picked deals in place of one."""

    squares = forms.CharField(
        label="Deals, one to a line",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4, **VERBATIM_INPUT}),
    )

    def __init__(self, course: Course, **arguments: Any) -> None:
        super().__init__(instance=Setup(textbook=book_named(course.textbook).slug), **arguments)
        del self.fields["textbook"]
        self.initial["row_labels"] = _row_labels(arguments.get("initial") or {})
        deals = self.fields["squares"]
        deals.help_text = (
            "A table gets the first deal that none of its players has had in this hour. "
            f"{deals.help_text}"
        )
        # They are stored in ASCII, since the course may change its book.
        picked = self.initial["squares"].splitlines()
        self.initial["squares"] = "\n".join(
            write_squares(read_squares(deal), self.book) for deal in picked
        )

    def recommend(self, last: Mapping[str, object]) -> None:
        super().recommend(last)
        self.initial["row_labels"] = last.get("row_labels", Setup.RowLabels.ALL.value)

    def clean_squares(self) -> str:
        if self.cleaned_data.get("deal") != Setup.Deal.PICKED or "game" not in self.cleaned_data:
            return ""
        lines = enumerate(self.cleaned_data["squares"].splitlines(), 1)
        written = {number: line for number, line in lines if line.strip()}
        if not 1 <= len(written) <= MAX_DEALS:
            raise forms.ValidationError(f"Write from 1 to {MAX_DEALS} deals, one to a line.")
        deals = []
        for number, line in written.items():
            try:
                deals.append(write_squares(self.read_deal(line)))
            except Refusal as refusal:
                raise forms.ValidationError(f"Line {number}: {refusal}") from None
        return "\n".join(deals)


def _planned(hour: Hour) -> Setup:
    names = SetupForm.base_fields.keys() & hour.options.keys()
    options = {name: hour.options[name] for name in names}
    options["row_labels"] = _row_labels(hour.options)
    return Setup(**options | {"textbook": book_named(hour.textbook_in_use).slug})


class ValidityHours(HourRules):
    def form(self, course: Course, **arguments: Any) -> HourForm:
        return HourForm(course, **arguments)

    def describe(self, hour: Hour) -> list[str]:
        setup = _planned(hour)
        if setup.deal == Setup.Deal.PREMISSES:
            practise = word_practise(setup.named_rules, setup.book)
            return [setup.game_name, "Set premisses", *practise, *setup.unusual_labels]
        deals = len(setup.squares.splitlines())
        picked = f"{deals} hand-picked deal{pluralize(deals)}"
        return [
            setup.game_name,
            picked if deals else f"{setup.deal.capitalize()} deals",
            *(["No padding"] if setup.no_padding else []),
            *setup.unusual_labels,
        ]

    def set_up(self, room: Room, hour: Hour) -> None:
        setup = _planned(hour)
        if deals := setup.squares.splitlines():
            people = [seat.person_id for seat in room.seated]
            earlier = Setup.objects.filter(room__table__hour=hour, room__seats__person__in=people)
            had = Counter(earlier.values_list("squares", flat=True))
            setup.squares = min(deals, key=had.__getitem__)
        setup.room = room
        setup.save()
