"""What each step does to the ruleset. The editor, the voters' diff and acceptance all ask here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from decimal import Decimal

from rigornomic.law import clerk, running_effects, well_formed
from rigornomic.law.clerk import SETTINGS, Declaration
from rigornomic.models.games import Game
from rigornomic.models.proposals import Step
from rigornomic.models.rules import Rule
from rigornomic.models.trackers import Tracker
from rigornomic.proposing.passages import places
from rigornomic.refusals import Barred
from rigornomic.ruleset.effects import Reset, Win
from rigornomic.text.name_keys import key_of

Kind = Step.Kind


@dataclass(frozen=True)
class Preview:
    step: Step
    summary: str
    before: str = ""
    after: str = ""
    failure: str = ""
    warnings: Sequence[str] = ()

    @property
    def notes(self) -> list[str]:
        step, notes = self.step, []
        if step.kind == Kind.AMEND and step.text != step.base:
            notes.append(
                "It swaps one passage, and fails if that passage is gone by then."
                if step.passage
                else "It replaces the whole text, whatever that is by then."
            )
        if step.kind == Kind.STUB and step.rule and (step.rule.origin or step.rule.running):
            notes.append("Whatever the site does under this rule stops.")
        if declaration := declaration_of(step):
            notes.append(f"Declared: {'; '.join(declaration.describe())}.")
        elif step.kind == Kind.AMEND and step.declaration is not None:
            notes.append("Declared: wording only. The site will do as it did before.")
        return notes


class Rehearsal:
    """A copy of the ruleset, on which steps are tried in order."""

    def __init__(self, game: Game) -> None:
        self.rules = list(Rule.objects.filter(game=game).standing())

    def find(self, step: Step) -> Rule | None:
        if step.kind == Kind.ENACT:
            return None
        return next((rule for rule in self.rules if rule.pk == step.rule_id), None)

    def take(self, step: Step) -> Rule:
        """The rule as the step leaves it, unsaved. Raises Barred if the step is impossible."""
        old = self.find(step)
        new = Rule() if step.kind == Kind.ENACT else copy(_changeable(old, step))
        if step.kind in (Kind.ENACT, Kind.RENAME):
            new.number = step.number or 0
            new.title = well_formed.title(new.number, step.title)
            self._check_free(new, old)
        match step.kind:
            case Kind.ENACT:
                _write(new, step.text, declaration_of(step))
            case Kind.AMEND:
                _write(new, _amended(new, step), declaration_of(step))
            case Kind.TRANSMUTE:
                new.mutable = step.mutable
            case Kind.STUB:
                new.declared, new.running = {}, []
                _write(new, well_formed.STUB, Declaration())
        self.rules = [*(rule for rule in self.rules if rule is not old), new]
        return new

    def _check_free(self, new: Rule, old: Rule | None) -> None:
        for other in self.rules:
            if other is not old and other.number == new.number:
                raise Barred(f"The number {new.number} is taken by {other}.", 105, "P6")
            if other is not old and key_of(other.title) == key_of(new.title):
                raise Barred(f"That title is taken by {other}.", 105, "B4")


def foresee(game: Game, steps: Iterable[Step]) -> list[Preview]:
    """What acceptance would do if it came now."""
    rehearsal, effects = Rehearsal(game), []
    for step in steps:
        old = rehearsal.find(step)
        summary = summary_of(step, old)
        try:
            new = rehearsal.take(step)
        except Barred as refusal:
            effects.append(Preview(step, summary, step.base, step.text, str(refusal)))
        else:
            warnings = [*_staleness(step), *_doubts(step, new, rehearsal.rules)]
            warnings += _surprises(game, step, new, rehearsal.rules)
            effects.append(Preview(step, summary, old.text if old else "", new.text, "", warnings))
    return effects


def recorded(steps: Iterable[Step]) -> list[Preview]:
    """What acceptance did."""
    return [Preview(step, step.summary, step.before, step.after, step.failure) for step in steps]


def check(game: Game, steps: Sequence[Step]) -> None:
    """Refuse content that rule 108 does not allow, or a step that could not be taken now (P5)."""
    if any(step.kind not in Kind.values for step in steps):
        raise Barred("A proposal cannot repeal a rule. Replace it with a stub instead.", 108, "P4")
    if len(steps) > 1 and any(step.kind == Kind.TRANSMUTE for step in steps):
        raise Barred("A proposal that transmutes a rule can do nothing else.", 108, "P5")
    rehearsal = Rehearsal(game)
    for position, step in enumerate(steps, 1):
        old = rehearsal.find(step)
        try:
            new = rehearsal.take(step)
            if old and _wording(old) == _wording(new) and not declaration_of(step):
                raise Barred(f"It leaves Rule {old.number} just as it is.", 108)
        except Barred as refusal:
            raise Barred(f"Step {position}: {refusal}", refusal.rule, refusal.ruling) from None


def declaration_of(step: Step) -> Declaration:
    return Declaration.from_json(step.declaration or {})


def rebased(rule: Rule, step: Step) -> tuple[str, str]:
    """An amendment's base and text, each with what others have changed since.

    Where that cannot be done, both stay as they were. The old text on the new base would be an
    edit that undoes the others' change.
    """
    if step.passage or step.text == step.base:
        with suppress(Barred):
            return rule.prose, _edited(rule, step)
    return step.base, step.text


def summary_of(step: Step, rule: Rule | None) -> str:
    name, rule = f"Rule {step.number}, {step.title}", rule or step.rule
    match step.kind:
        case Kind.ENACT:
            return f"Enact {name}"
        case Kind.AMEND:
            return f"Amend {rule}"
        case Kind.RENAME:
            return f"Rename {rule}, to {name}"
        case Kind.TRANSMUTE:
            return f"Make {rule}, {'Mutable' if step.mutable else 'Immutable'}"
    return f"Replace {rule}, with a stub"


def _changeable(rule: Rule | None, step: Step) -> Rule:
    if rule is None:
        raise Barred(f"{step.rule} is not in the ruleset.", 105)
    if step.kind == Kind.TRANSMUTE:
        if rule.mutable == step.mutable:
            raise Barred(f"Rule {rule.number} is already {rule.mutability}.", 108)
    elif not rule.mutable:
        raise Barred(
            f"Rule {rule.number} is Immutable. Another proposal must make it Mutable first.",
            108,
            "P5",
        )
    return rule


def _amended(rule: Rule, step: Step) -> str:
    if not step.text.strip():
        raise Barred("A rule cannot be emptied. Replace it with a stub instead.", 108, "P4")
    if step.declaration is None and (clerk.automations_of(rule) or clerk.settings_of(rule)):
        raise Barred(
            f"The site enforces Rule {rule.number}, so an amendment must declare what the site is "
            "to do.",
            ruling="M1",
        )
    return _edited(rule, step)


def _edited(rule: Rule, step: Step) -> str:
    if not step.passage:
        return rule.prose if step.text == step.base else step.text
    match places(rule.prose, step.passage):
        case [at]:
            return rule.prose[:at] + step.replacement + rule.prose[at + len(step.passage) :]
        case []:
            fault = "is no longer in"
        case _:
            fault = "now stands more than once in"
    raise Barred(f"The passage that it swaps {fault} Rule {rule.number}.", 106, "P8")


def _write(rule: Rule, prose: str, declaration: Declaration) -> None:
    settings = declaration.to_json()["settings"]
    rule.declared = rule.declared | {key: [0, value] for key, value in settings.items()}
    well_formed.set_effects(rule, declaration)
    well_formed.set_prose(rule, prose)


def _wording(rule: Rule) -> tuple[object, ...]:
    return rule.number, rule.title, rule.text, rule.mutable


def _staleness(step: Step) -> list[str]:
    if step.kind != Kind.AMEND or not step.rule or step.rule.prose == step.base:
        return []
    overwrites = not step.passage and step.text != step.base
    result = "It would overwrite that change." if overwrites else "It still applies, as shown."
    return [f"Rule {step.rule.number} has changed since this step was written. {result}"]


def _surprises(game: Game, step: Step, carrier: Rule, ruleset: list[Rule]) -> list[str]:
    """What its awards, wins and resets would do, or fail to do, that their sentences leave out."""
    if not (declared := declaration_of(step).effects):
        return []
    kept, found = running_effects.kept_trackers(game), []
    for effect in declared:
        if (key := key_of(effect.tracker)) not in kept:
            if kept:
                others = ", ".join(each.name for each in kept.values())
                found.append(f"{effect.tracker} would be a new tracker, beside {others}.")
            kept[key] = Tracker(
                name=effect.tracker, holds=Tracker.Holds.NUMBER, per_citizen=True, initial="0"
            )
    running = running_effects.among(ruleset, kept)
    reset = {key_of(each.effect.tracker) for each in running if isinstance(each.effect, Reset)}
    subjects = {effect.subject for effect in declared}
    for each in running:
        effect, tracker = each.effect, each.tracker
        if effect.subject not in subjects:
            continue
        if each.idle:
            whose = "" if each.rule is carrier else f" in Rule {each.rule.number}"
            found.append(f"“{effect.sentence}”{whose} would do nothing. {each.idle}")
        elif isinstance(effect, Win) and each.rule is carrier and tracker:
            values = tracker.cells.values_list("value", flat=True) if tracker.pk else []
            if any(Decimal(value) >= effect.value for value in values):
                found.append(f"Somebody has {effect.value} {tracker} already, and may win at once.")
            if key_of(effect.tracker) not in reset:
                found.append(
                    f"No rule resets {tracker}. Whoever ends a cycle with {effect.value} or more "
                    "cannot win again until they fall below it."
                )
    return found


def _doubts(step: Step, carrier: Rule, ruleset: list[Rule]) -> list[str]:
    """A declaration about another rule's work has authority only if its own rule prevails (P7)."""
    declaration = declaration_of(step)
    origins = {SETTINGS[key].rule for key in declaration.settings}
    origins |= {each.job.rules[0] for each in declaration.manual | declaration.automatic}
    return [
        f"{rule} takes precedence over Rule {carrier.number}, so it is doubtful that this can "
        "override it. The site will follow the declaration all the same."
        for rule in ruleset
        if rule.origin in origins
        and not (carrier.origin and step.kind == Kind.AMEND)
        and (not rule.mutable or rule.origin == 106 or rule.number < carrier.number)
    ]
