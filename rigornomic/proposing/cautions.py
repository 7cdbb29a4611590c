"""What authors and voters are warned of: clashes (P8), a moving deadline (P9), a freeze (M2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count

from django.db.models import Prefetch

from rigornomic.law.clerk import SETTINGS, Automation
from rigornomic.models.citizens import Participation
from rigornomic.models.games import Game
from rigornomic.models.proposals import Proposal, Step
from rigornomic.models.rules import MAX_NUMBER
from rigornomic.proposing.previews import declaration_of
from rigornomic.text.name_keys import key_of

Kind = Step.Kind
NEEDED_TO_LEGISLATE = frozenset(
    {Automation.CHRONOLOGY, Automation.ENACTMENT, Automation.RESOLUTION}
)


@dataclass(frozen=True)
class Clash:
    other: Proposal
    over: str
    first: bool
    """Whether the other would be applied first. Of a draft, nobody can tell yet."""


def rivals(proposal: Proposal) -> list[Proposal]:
    """The others that are Finalized, with their steps. A draft's author hears of drafts too."""
    steps = Prefetch("steps", Step.objects.select_related("rule"))
    found = proposal.game.proposals.filter(status__in={Proposal.Status.FINALIZED, proposal.status})
    found = found.exclude(pk=proposal.pk or 0).order_by("finalized_entry", "number")
    return list(found.prefetch_related(steps))


def free_number(game: Game, drafted: Iterable[int] = ()) -> int:
    """P6: the next above the highest that a rule has, or that an open proposal asks for."""
    still_open = (Proposal.Status.ACTIVE, Proposal.Status.FINALIZED)
    asked = Step.objects.filter(
        proposal__game=game, proposal__status__in=still_open, number__isnull=False
    )
    taken = {*drafted, *game.rules.standing().values_list("number", flat=True)}
    taken.update(number for number in asked.values_list("number", flat=True) if number)
    highest = max((number for number in taken if number < MAX_NUMBER), default=0)
    return next(n for n in chain(range(highest + 1, MAX_NUMBER + 1), count(1)) if n not in taken)


def clashes(proposal: Proposal, steps: Iterable[Step], others: list[Proposal]) -> list[Clash]:
    mine = dict(claim for step in steps for claim in _claims(step))
    found = []
    for other in others:
        theirs = {key for step in other.steps.all() for key, _ in _claims(step)}
        if shared := dict.fromkeys(words for key, words in mine.items() if key in theirs):
            found.append(Clash(other, " and ".join(shared), _precedes(other, proposal)))
    return found


def retimers(proposal: Proposal, others: list[Proposal]) -> list[Proposal]:
    """Those that would change rule 301's working while this vote is still open."""
    return [
        other
        for other in others
        if _precedes(other, proposal) and any(map(_alters_voting, other.steps.all()))
    ]


def dangers(game: Game, steps: Iterable[Step]) -> list[str]:
    found = []
    for step in steps:
        if _stopped(step) & NEEDED_TO_LEGISLATE:
            found.append(
                "The site would stop passing proposals by itself. Every later change, even one "
                "that undoes this, would need a ruling, and the text may leave no ground for one."
            )
        if quorum := declaration_of(step).settings.get("quorum"):
            living = game.citizens.filter(participation=Participation.ALIVE).count()
            if int(quorum) >= living:
                found.append(
                    f"With a quorum of {quorum} and {living} living, nothing could pass once a "
                    "citizen stopped playing, not even a lower quorum."
                )
    return list(dict.fromkeys(found))


def _precedes(other: Proposal, proposal: Proposal) -> bool:
    if other.status == Proposal.Status.ACTIVE:
        return False
    draft = proposal.status == Proposal.Status.ACTIVE
    return draft or other.finalized_entry < proposal.finalized_entry


def _stopped(step: Step) -> frozenset[Automation]:
    if step.kind == Kind.STUB and step.rule:
        return frozenset(each for each in Automation if step.rule.origin in each.job.rules)
    return declaration_of(step).manual


def _alters_voting(step: Step) -> bool:
    declaration = declaration_of(step)
    keys = {*declaration.settings}
    if step.kind == Kind.STUB and step.rule:
        keys |= step.rule.settings.keys()
    switched = _stopped(step) | declaration.automatic
    return bool(switched & NEEDED_TO_LEGISLATE) or any(SETTINGS[key].rule == 301 for key in keys)


def _claims(step: Step) -> Iterator[tuple[tuple[str, object], str]]:
    """What a step needs to itself, and that in words."""
    if step.rule and step.kind != Kind.ENACT:
        words = f"Rule {step.rule.number}"
        if step.kind != Kind.RENAME:
            yield ("text", step.rule_id), words
        if step.kind in (Kind.RENAME, Kind.TRANSMUTE):
            yield ("name", step.rule_id), words
    if step.kind in (Kind.ENACT, Kind.RENAME):
        yield ("number", step.number), f"the number {step.number}"
        yield ("title", key_of(step.title)), f"the title “{step.title}”"
    declaration = declaration_of(step)
    for key in declaration.settings:
        yield ("setting", key), f"“{SETTINGS[key].label}”"
    for automation in declaration.manual | declaration.automatic:
        yield ("automation", automation), f"“{automation.job.label}”"
