"""One step in the proposal editor."""

from django import forms

from games.forms import ProseField
from games.forms.courses import LineField
from rigornomic.forms.declarations import DeclarationForm, must_declare
from rigornomic.law.clerk import Declaration
from rigornomic.models.games import Game
from rigornomic.models.proposals import Step
from rigornomic.models.rules import MAX_NUMBER, MAX_TEXT, MAX_TITLE, Rule
from rigornomic.proposing import drafts, previews

Kind = Step.Kind
Values = dict[str, str]
"""What stands in a step's fields, by their names without its prefix."""

DECLARED = "declared-"
FIELDS = {
    Kind.ENACT: ("number", "title", "text"),
    Kind.AMEND: ("base", "text", "earlier", "scope"),
    Kind.RENAME: ("number", "title"),
    Kind.TRANSMUTE: ("mutable",),
    Kind.STUB: (),
}


class StepForm(forms.Form):
    number = forms.IntegerField(
        label="Rule number",
        min_value=1,
        max_value=MAX_NUMBER,
        help_text="Any free number will do. When Mutable rules conflict, the lower number wins.",
    )
    title = LineField("Rule title", MAX_TITLE)
    base = ProseField(None, MAX_TEXT, required=False, widget=forms.HiddenInput)
    text = ProseField("Rule text", MAX_TEXT, rows=12, required=False)
    earlier = ProseField(
        "What you had written, to copy from",
        MAX_TEXT,
        "This is no part of the proposal.",
        required=False,
        widget=forms.Textarea({"rows": 6, "readonly": True}),
    )
    scope = forms.ChoiceField(
        label="If another proposal changes this rule first",
        choices=[
            ("passage", "Swap only the passage that I changed, or fail if it is gone"),
            ("whole", "Overwrite the whole text with mine"),
        ],
        widget=forms.RadioSelect,
    )
    mutable = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, game: Game, rule: Rule | None, values: Values, prefix: str, bound: bool
    ) -> None:
        """Unbound, it shows the same values and no errors."""
        data = {f"{prefix}-{name}": value for name, value in values.items()} if bound else None
        super().__init__(data, prefix=prefix, initial=values)
        self.game, self.rule, self.values, self.kind = game, rule, values, Kind(values["kind"])
        self.fields = {name: self.fields[name] for name in FIELDS[self.kind]}
        if not values.get("earlier"):
            self.fields.pop("earlier", None)
        if self.kind == Kind.ENACT:
            self.order_fields(["title", "text"])
            self.fields["text"].widget.attrs["rows"] = 4
        self.must_declare = rule is not None and must_declare(rule)
        self.declaration = None
        if self.kind in (Kind.ENACT, Kind.AMEND):
            shown = {
                name.removeprefix(DECLARED): value
                for name, value in values.items()
                if name.startswith(DECLARED)
            }
            self.declaration = DeclarationForm(game, rule, data, f"{prefix}-declared", shown)

    @property
    def heading(self) -> str:
        return f"{self.kind.label}: {self.rule}" if self.rule else "A new rule"

    @property
    def behind(self) -> bool:
        """Whether it amends a wording that the rule no longer has."""
        base = self.values.get("base", "").replace("\r\n", "\n").strip()
        return self.kind == Kind.AMEND and self.rule is not None and base != self.rule.prose

    def is_valid(self) -> bool:
        return super().is_valid() and (self.declaration is None or self.declaration.is_valid())

    def sketch(self) -> Step | None:
        """The step as far as it has been written, if its own fields make sense."""
        form = self
        if not self.is_bound:
            form = StepForm(self.game, self.rule, self.values, self.prefix or "", bound=True)
        if form.errors:
            return None
        given, declaration = form.cleaned_data, form._declared()
        if self.rule is None:
            return drafts.enact(given["number"], given["title"], given["text"], declaration)
        match self.kind:
            case Kind.AMEND:
                whole = given["scope"] == "whole"
                text, base = given["text"], given["base"]
                return drafts.amend(self.rule, text, declaration, whole=whole, base=base)
            case Kind.RENAME:
                return drafts.rename(self.rule, given["number"], given["title"])
            case Kind.TRANSMUTE:
                return drafts.transmute(self.rule, given["mutable"])
        return drafts.stub(self.rule)

    def _declared(self) -> Declaration | None:
        """Until a compulsory one has been made, the preview goes by "wording only"."""
        form = self.declaration
        declaration = form.so_far() if form else Declaration()
        return declaration if declaration or self.must_declare else None


def blank_values(kind: Step.Kind, rule: Rule) -> Values:
    return {
        "kind": kind,
        "rule": str(rule.pk),
        "number": str(rule.number),
        "title": rule.title,
        "base": rule.prose,
        "text": rule.prose,
        "scope": "passage",
        "mutable": str(not rule.mutable),
    }


def renewed_values(values: Values, rule: Rule) -> Values:
    return values | {"base": rule.prose, "text": rule.prose, "earlier": values.get("text", "")}


def saved_values(step: Step) -> Values:
    values = {"kind": step.kind, "number": str(step.number), "title": step.title, "text": step.text}
    if step.rule and step.kind != Kind.ENACT:
        values |= {"rule": str(step.rule_id), "mutable": str(step.mutable)}
    if step.rule and step.kind == Kind.AMEND:
        whole = not step.passage and step.text != step.base
        base, text = previews.rebased(step.rule, step)
        values |= {"base": base, "text": text, "scope": "whole" if whole else "passage"}
    if step.declaration is not None:
        declared = DeclarationForm.values_of(previews.declaration_of(step))
        values |= {DECLARED + name: value for name, value in declared.items()}
    return values
