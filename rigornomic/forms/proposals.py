"""The proposal editor: a title, reasoning, and a form for each step."""

from typing import Any, Self

from django import forms
from django.http import QueryDict

from games.engine.refusals import Malformed
from games.forms import ProseField, number_in
from games.forms.courses import LineField
from rigornomic.forms.steps import (
    StepForm,
    Values,
    blank_values,
    renewed_values,
    saved_values,
)
from rigornomic.models.games import Game
from rigornomic.models.proposals import Proposal, Step
from rigornomic.models.rules import Rule
from rigornomic.proposing import cautions
from rigornomic.proposing.drafts import MAX_REASONING, MAX_STEPS, MAX_TITLE, Draft

Kind = Step.Kind


class HeadingForm(forms.Form):
    title = LineField(
        "Title of the proposal",
        MAX_TITLE,
        help_text="Leave it empty to use a new rule's title. You cannot change it later.",
    )
    reasoning = ProseField(
        "Reasoning (optional)",
        MAX_REASONING,
        "Why should others accept it? Markdown works, and “Rule 301” becomes a link.",
        rows=4,
        required=False,
    )


class PickForm(forms.Form):
    def __init__(self, rules: list[Rule], data: Any = None) -> None:
        super().__init__(data)
        choices = [
            (rule.pk, f"{rule.number}, {rule.title}{'' if rule.mutable else ' (Immutable)'}")
            for rule in sorted(rules, key=lambda rule: (not rule.mutable, rule.number))
        ]
        self.fields["pick"] = forms.ChoiceField(
            label="Rule",
            choices=[("", "Choose a rule"), *choices],
            error_messages={"required": "Choose a rule first."},
        )


class Editor:
    """It shows errors only once it has been checked."""

    def __init__(
        self, game: Game, proposal: Proposal | None, heading: Values, steps: list[Values]
    ) -> None:
        self.game, self.proposal = game, proposal
        self._heading, self._steps = heading, steps
        self._rules = {str(rule.pk): rule for rule in game.rules.all()}
        self._standing = [rule for rule in self._rules.values() if not rule.destroyed]
        self.adding = PickForm(self._standing)
        self.invalid = False
        self._build(bound=False)

    @classmethod
    def opened(cls, game: Game, proposal: Proposal | None, amend: str) -> Self:
        if proposal:
            steps = [saved_values(step) for step in proposal.steps.select_related("rule")]
            return cls(game, proposal, {"reasoning": proposal.reasoning}, steps)
        rules = [rule for rule in game.rules.standing() if str(rule.number) == amend]
        steps = [blank_values(Kind.AMEND if r.mutable else Kind.TRANSMUTE, r) for r in rules]
        return cls(game, None, {}, steps)

    @classmethod
    def sent(cls, game: Game, proposal: Proposal | None, data: QueryDict) -> Self:
        if (count := number_in(data, "steps")) > MAX_STEPS:
            raise Malformed(f"A proposal has at most {MAX_STEPS} steps.")
        sent = {name: str(value) for name, value in data.items()}
        steps = [
            {name.removeprefix(start): sent[name] for name in sent if name.startswith(start)}
            for start in (f"step{position}-" for position in range(1, count + 1))
        ]
        return cls(game, proposal, sent, steps)

    @property
    def full(self) -> bool:
        return len(self._steps) >= MAX_STEPS

    @property
    def draft(self) -> Draft:
        given = self.heading.cleaned_data
        steps = [step for form in self.steps if (step := form.sketch())]
        return Draft(given.get("title", ""), steps, given["reasoning"])

    def check(self) -> bool:
        if not self._heading.get("title", "").strip():
            new = (step.get("title", "") for step in self._steps if step.get("kind") == Kind.ENACT)
            self._heading["title"] = next(new, "")
        self._build(bound=True)
        self.invalid = not (self.heading.is_valid() and all(s.is_valid() for s in self.steps))
        return not self.invalid

    def press(self, button: str) -> None:
        """Add, move, renew or remove a step. Any other button leaves them as they are."""
        steps = self._steps
        places = {str(index + 1): index for index in range(len(steps))}
        match button.split():
            case ["add", Kind.ENACT] if not self.full:
                steps.append({"kind": Kind.ENACT, "number": str(self._next_number())})
            case ["add", kind] if kind in Kind.values and not self.full:
                picked = PickForm(self._standing, self._heading)
                if picked.is_valid():
                    steps.append(blank_values(Kind(kind), self._rules[picked.cleaned_data["pick"]]))
                else:
                    self.adding = picked
            case ["up", place] if index := places.get(place, 0):
                steps.insert(index - 1, steps.pop(index))
            case ["renew", place] if place in places:
                if rule := self._rule_of(values := steps[places[place]]):
                    steps[places[place]] = renewed_values(values, rule)
            case ["remove", place] if place in places:
                del steps[places[place]]
            case _:
                return
        self._build(bound=False)

    def _next_number(self) -> int:
        drafted = [step.get("number", "") for step in self._steps]
        numbers = [int(number) for number in drafted if number.isdecimal() and len(number) < 10]
        return cautions.free_number(self.game, numbers)

    def _build(self, bound: bool) -> None:
        self.heading = HeadingForm(self._heading if bound else None, initial=self._heading)
        if self.proposal:
            del self.heading.fields["title"]
        self.steps = [
            StepForm(self.game, self._rule_of(values), values, f"step{position}", bound)
            for position, values in enumerate(self._steps, 1)
        ]

    def _rule_of(self, values: Values) -> Rule | None:
        if values.get("kind") == Kind.ENACT:
            return None
        if values.get("kind") not in Kind.values or values.get("rule") not in self._rules:
            raise Malformed("This form is incomplete. Reload the page and try again.")
        return self._rules[values["rule"]]
