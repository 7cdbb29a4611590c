"""What a recorded ruling can do. Each change is stored as its fields until it is countersigned,
and is then made by the same functions that the rules' own automations use."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rigornomic.actions import cases, citizens, cycles, offices, proposals, rules
from rigornomic.actions.acts import Act
from rigornomic.law.entities import get
from rigornomic.models.citizens import Citizen, Participation
from rigornomic.models.games import Game
from rigornomic.models.log import ActionClass
from rigornomic.models.proposals import Proposal
from rigornomic.models.rules import Rule
from rigornomic.models.rulings import Ruling, nullifications
from rigornomic.refusals import Barred
from rigornomic.ruleset.declarations import Declaration


@dataclass(frozen=True)
class Change(ABC):
    key: ClassVar[str]

    @abstractmethod
    def describe(self, game: Game) -> str:
        """A whole sentence, for those who are asked to countersign."""

    @abstractmethod
    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        """Raises `Barred` if it cannot be done to the game as it now is."""


def of(ruling: Ruling) -> Change:
    kind: Callable[..., Change] = next(
        kind for kind in Change.__subclasses__() if kind.key == ruling.change
    )
    return kind(**ruling.details)


@dataclass(frozen=True)
class ProposalStatus(Change):
    key = "proposal"
    proposal_id: int
    status: str

    def describe(self, game: Game) -> str:
        return f"{get(game.proposals, self.proposal_id)} becomes {self.status.title()}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        proposal = get(act.game.proposals, self.proposal_id)
        proposals.force_status(act, proposal, Proposal.Status(self.status), rule=rule, by=by)


@dataclass(frozen=True)
class CaseChange(Change):
    """None leaves an attribute as it is, and "" empties the decision."""

    key = "case"
    case_id: int
    status: str | None = None
    decision: str | None = None
    judge_id: int | None = None
    overruled: bool | None = None

    def describe(self, game: Game) -> str:
        parts = []
        if self.status:
            parts.append(f"its status becomes {self.status.title()}")
        if self.decision is not None:
            parts.append(f"its decision becomes {self.decision.title() or 'empty'}")
        if self.judge_id:
            parts.append(f"{get(game.citizens, self.judge_id)} is to judge it")
        if self.overruled is not None:
            parts.append("it is overruled" if self.overruled else "it is not overruled")
        if not parts:
            raise Barred("Choose at least one thing to change in this CFJ.", 103)
        return f"In {get(game.cases, self.case_id)}, {'; '.join(parts)}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        cases.force(
            act,
            get(act.game.cases, self.case_id),
            status=self.status,
            decision=self.decision,
            judge=get(act.game.citizens, self.judge_id) if self.judge_id else None,
            overruled=self.overruled,
            rule=rule,
            by=by,
        )


@dataclass(frozen=True)
class ParticipationChange(Change):
    key = "citizen"
    citizen_id: int
    participation: str

    def describe(self, game: Game) -> str:
        return f"{get(game.citizens, self.citizen_id)} becomes {self.participation}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        citizen = get(act.game.citizens, self.citizen_id)
        why = f"{by} recorded a ruling"
        citizens.set_participation(
            act, citizen, Participation(self.participation), rule=rule, why=why, by=by
        )


@dataclass(frozen=True)
class Winner(Change):
    key = "cycle"
    citizen_id: int

    def describe(self, game: Game) -> str:
        return f"{get(game.citizens, self.citizen_id)} wins the open cycle."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        cycles.declare_winner(act, get(act.game.citizens, self.citizen_id), rule, by)


@dataclass(frozen=True)
class WithdrawnWin(Change):
    key = "withdraw_win"
    cycle_id: int

    def describe(self, game: Game) -> str:
        return f"{get(game.cycles, self.cycle_id)} has no winner, and is open again."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        cycles.withdraw_win(act, get(act.game.cycles, self.cycle_id), rule, by)


@dataclass(frozen=True)
class OfficeHolders(Change):
    key = "holders"
    office_id: int
    citizen_ids: list[int]

    def describe(self, game: Game) -> str:
        names = ", ".join(str(get(game.citizens, pk)) for pk in self.citizen_ids)
        return f"{get(game.offices, self.office_id)} is to be held by {names or 'nobody'}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        holders = [get(act.game.citizens, pk) for pk in self.citizen_ids]
        offices.force_holders(act, get(act.game.offices, self.office_id), holders, rule=rule, by=by)


@dataclass(frozen=True)
class OfficeStatus(Change):
    key = "office"
    office_id: int
    status: str

    def describe(self, game: Game) -> str:
        return f"{get(game.offices, self.office_id)} becomes {self.status.title()}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        office = get(act.game.offices, self.office_id)
        offices.force_status(act, office, self.status, rule=rule, by=by)


@dataclass(frozen=True)
class NewOffice(Change):
    key = "new_office"
    thing: str
    seats: int = 1
    privileges: str = ""
    duties: str = ""
    instructions: str = ""

    def describe(self, game: Game) -> str:
        seats = "1 seat" if self.seats == 1 else f"{self.seats} seats"
        return f"The office of Poobah of {self.thing} is made, with {seats}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        offices.create(
            act,
            thing=self.thing,
            seats=self.seats,
            privileges=self.privileges,
            duties=self.duties,
            instructions=self.instructions,
            rule=rule,
            by=by,
        )


@dataclass(frozen=True)
class EndOffice(Change):
    key = "end_office"
    office_id: int

    def describe(self, game: Game) -> str:
        return f"The office of {get(game.offices, self.office_id)} is ended."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        offices.destroy(act, get(act.game.offices, self.office_id), rule=rule, by=by)


def _cause(rule: Rule, by: Citizen) -> "rules.Cause":
    return rules.Cause(ActionClass.RULING, rule, by)


@dataclass(frozen=True)
class Enactment(Change):
    key = "enact"
    number: int
    title: str
    text: str
    declaration: dict[str, Any] = field(default_factory=dict)

    def describe(self, game: Game) -> str:
        return f"Rule {self.number}, {self.title} is enacted."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        declaration = Declaration.from_json(self.declaration)
        rules.enact(act, _cause(rule, by), self.number, self.title, self.text, declaration)


@dataclass(frozen=True)
class Amendment(Change):
    """`base` is the prose that its recorder set out to change."""

    key = "amend"
    rule_id: int
    base: str
    text: str
    declaration: dict[str, Any] = field(default_factory=dict)

    def describe(self, game: Game) -> str:
        return f"{get(game.rules, self.rule_id)} is amended."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        target = get(act.game.rules, self.rule_id)
        if target.prose != self.base:
            raise Barred(f"{target} has been amended since this was written. Record it anew.", 106)
        declaration = Declaration.from_json(self.declaration)
        rules.amend(act, _cause(rule, by), target, self.text, declaration)


@dataclass(frozen=True)
class Renaming(Change):
    key = "rename"
    rule_id: int
    number: int
    title: str

    def describe(self, game: Game) -> str:
        return f"{get(game.rules, self.rule_id)} is renamed Rule {self.number}, {self.title}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        target = get(act.game.rules, self.rule_id)
        rules.rename(act, _cause(rule, by), target, self.number, self.title)


@dataclass(frozen=True)
class Transmutation(Change):
    key = "transmute"
    rule_id: int
    mutable: bool

    def describe(self, game: Game) -> str:
        mutability = "Mutable" if self.mutable else "Immutable"
        return f"{get(game.rules, self.rule_id)} becomes {mutability}."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        rules.transmute(act, _cause(rule, by), get(act.game.rules, self.rule_id), self.mutable)


@dataclass(frozen=True)
class Destruction(Change):
    key = "destroy"
    rule_id: int

    def describe(self, game: Game) -> str:
        return f"{get(game.rules, self.rule_id)} is destroyed."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        rules.destroy(act, _cause(rule, by), get(act.game.rules, self.rule_id))


@dataclass(frozen=True)
class Finding(Change):
    key = "finding"
    text: str

    def describe(self, game: Game) -> str:
        return self.text

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        """The ruling's own entry in the log is its whole effect."""


@dataclass(frozen=True)
class Reversal(Change):
    key = "reversal"
    ruling_id: int

    def describe(self, game: Game) -> str:
        earlier = get(game.rulings, self.ruling_id)
        return f"{earlier} is reversed, and what it changed is put back."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        """Any ruling that reverses another undoes it first. This one does no more."""


@dataclass(frozen=True)
class Nullification(Change):
    """C11: it corrects the record, and replays nothing."""

    key = "nullification"
    entry: int

    def describe(self, game: Game) -> str:
        entry = game.entries.filter(number=self.entry).first()
        if entry is None:
            raise Barred(f"The log has no entry {self.entry}.", 103)
        return f"What entry {self.entry} records never took place."

    def apply(self, act: Act, rule: Rule, by: Citizen) -> None:
        if nullifications(act.game).filter(details__entry=self.entry).count() > 1:
            raise Barred(f"Another ruling has already nullified entry {self.entry}.", 106)
