"""The room's options, and the board's forms as actions."""

import json
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.refusals import Malformed, Refusal
from games.forms import VERBATIM_INPUT, number_in
from games.play.presets import Preset, WithPresets
from validity.engine.actions import Action, Challenge, Claim, HandIn, Move
from validity.engine.lines import read_action
from validity.engine.sets import GAMES
from validity.engine.squares import Square, printed_faces, write_squares
from validity.logic.books import BOOKS
from validity.logic.layouts import Layout
from validity.logic.rules import Rule
from validity.logic.textbook import Textbook
from validity.models import Setup, games_in
from validity.search.deals import picked_deal
from validity.search.premiss_deals import check_practise, rules_to_practise, word_rule

MAX_PROOF = 150_000
MAX_SEQUENT = 2000


class RuleBoxes(forms.CheckboxSelectMultiple):
    """The page offers each rule only with set premisses, in the games that have deals for it."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        prefix = name.removesuffix("practise")
        games = [str(game) for game in GAMES if value in rules_to_practise(game)]
        needs = {f"{prefix}deal": [Setup.Deal.PREMISSES], f"{prefix}game": games}
        option["attrs"]["data-needs"] = json.dumps(needs)
        del option["attrs"]["class"]  # It lays out the group.
        return option


def _rule_choices(book: Textbook) -> list[tuple[str, str]]:
    offered = {rule for game in GAMES for rule in rules_to_practise(game)}
    return [(rule.value, word_rule(rule, book)) for rule in Rule if rule in offered]


class SetupForm(WithPresets, forms.ModelForm):  # type: ignore[type-arg]
    presets = (
        Preset(
            "Set premisses",
            "Start from a textbook exercise, with no padding. Best for a class.",
            {"deal": Setup.Deal.PREMISSES.value, "no_padding": True},
        ),
        Preset(
            "Bartlett’s own game",
            "Start from an empty mat and random squares. A proof may be padded.",
            {"deal": Setup.Deal.SCREENED.value, "no_padding": False, "loose": False},
        ),
    )
    practise = forms.MultipleChoiceField(
        label="Rules to practise",
        required=False,
        widget=RuleBoxes({"class": "row"}),
        help_text="Each deal needs one of the rules that you tick. Tick none for a mixture.",
    )

    class Meta:
        model = Setup
        fields = [
            *("textbook", "game", "deal", "practise", "squares"),
            *("row_labels", "check_steps", "no_padding", "loose"),
        ]
        widgets = {"squares": forms.Textarea({"rows": 2, **VERBATIM_INPUT})}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Set premisses bring both of these with them.
        others = [deal for deal in Setup.Deal if deal != Setup.Deal.PREMISSES]
        for name in ("no_padding", "loose"):
            self.fields[name].widget.attrs["data-needs"] = json.dumps(
                {self.add_prefix("deal"): others}
            )
        self.fields["row_labels"].required = False
        chosen = self.data.get(self.add_prefix("textbook"), "")
        self.book: Textbook = BOOKS.get(chosen, self.instance.book)
        self._word_in(self.book)

    def _word_in(self, book: Textbook) -> None:
        fields: dict[str, Any] = self.fields
        fields["textbook"].required = False
        fields["textbook"].widget.attrs["data-worded-for"] = book.slug
        fields["game"].choices = games_in(book).items()
        fields["practise"].choices = _rule_choices(book)
        fields[
            "squares"
        ].help_text = f"With spaces between: {printed_faces(book)} ?light ?dark ?red"
        if book.layout is not Layout.COLUMNS:
            fields["check_steps"].help_text = "Typos are flagged either way."
        if book.loose:
            del fields["loose"]
            fields["no_padding"].help_text = (
                "A step that only leads back to an earlier line spoils a proof. "
                "It is always on with set premisses."
            )

    def clean_textbook(self) -> str:
        return self.book.slug

    def clean_row_labels(self) -> str:
        """A page from before there was this option does not send it."""
        return str(self.cleaned_data["row_labels"] or self.initial["row_labels"])

    def clean_practise(self) -> list[str]:
        chosen = self.cleaned_data
        if chosen.get("deal") != Setup.Deal.PREMISSES or "game" not in chosen:
            return []
        rules = [rule for rule in Rule if rule in chosen["practise"]]
        try:
            check_practise(chosen["game"], rules, self.book)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return [rule.value for rule in rules]

    def clean_squares(self) -> str:
        if self.cleaned_data.get("deal") != Setup.Deal.PICKED or "game" not in self.cleaned_data:
            return ""
        try:
            return write_squares(self.read_deal(self.cleaned_data["squares"]), self.book)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def read_deal(self, text: str) -> tuple[Square, ...]:
        return picked_deal(self.cleaned_data["game"], text, self.book)


def read_proof(data: QueryDict) -> str:
    text = data.get("proof", "")
    if len(text) > MAX_PROOF:
        raise Malformed(f"A proof may have at most {MAX_PROOF:,} characters.")
    return text.replace("\r\n", "\n").replace("\0", "")


def read_board_form(seat: int, data: QueryDict) -> Action:
    """The board's fields are the words of a record, such as `challenge complete` and `7`."""
    words = data.get("action", "")
    if words == "proof":
        if not (text := read_proof(data)).strip():
            raise Malformed("Your proof is empty. Write one, or pass.")
        return HandIn(seat, text)
    if words in ("move", "challenge safe"):
        words = f"{words.removeprefix('move')} {_placement(data)}"
    elif words in ("challenge complete", "challenge impossible"):
        words += f" {data.get('earlier', '')}"
    elif words not in _PLAIN:
        raise Malformed("Choose what to do first.")
    action = read_action(f"{seat} {words}")
    if isinstance(action, Move | Challenge | Claim):
        return replace(action, seen=number_in(data, "seen"))
    return action


_PLAIN = {
    *("claim stuck", "claim inadequate", "challenge adequate", "challenge no-proof"),
    *("agree", "support", "abstain", "pass", "resign"),
}


def _placement(data: QueryDict) -> str:
    square, place = data.get("square"), data.get("place", "")
    if not square or not place.startswith(("necessary", "possible", "reject")):
        raise Malformed("Pick a square, and then a place for it.")
    return f"{place} {square if place == 'reject' else data.get(f'way {square}', square)}"
