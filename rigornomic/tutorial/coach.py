"""What the learner should do next. It follows from the game, so no progress is stored."""

from dataclasses import dataclass
from enum import StrEnum, auto

from games.play.tutorials import CoachCard
from rigornomic.models.cases import Case
from rigornomic.models.citizens import Citizen, Form
from rigornomic.models.games import Game
from rigornomic.models.proposals import Proposal
from rigornomic.tutorial import fellows

Status = Proposal.Status


class Task(StrEnum):
    DRAFT = auto()
    REDRAFT = auto()
    FINALIZE = auto()
    VOTE = auto()
    WAIT = auto()
    ACCEPT = auto()
    JUDGE = auto()
    DONE = auto()
    WAKE = auto()
    OFF_SCRIPT = auto()
    """What the learner has done to the game leaves no way to finish."""


STEPS = 5
CARDS = {
    Task.DRAFT: CoachCard("Propose a rule", 1, STEPS, ""),
    Task.REDRAFT: CoachCard("Propose a rule", 1, STEPS, ""),
    Task.FINALIZE: CoachCard("Propose a rule", 1, STEPS, ""),
    Task.VOTE: CoachCard("Vote", 2, STEPS, ""),
    Task.WAIT: CoachCard("Wait for the vote to close", 3, STEPS, ""),
    Task.ACCEPT: CoachCard("Accept a case", 4, STEPS, ""),
    Task.JUDGE: CoachCard("Give your verdict", 5, STEPS, ""),
    Task.DONE: CoachCard("You have finished the tutorial", STEPS, STEPS, "Well played"),
    Task.WAKE: CoachCard("Wake up to go on", 0, STEPS, "Paused"),
    Task.OFF_SCRIPT: CoachCard("You have left the script", 0, STEPS, "Stopped"),
}


@dataclass(frozen=True)
class Advice:
    task: Task
    subject: Proposal | Case | None = None
    opposed: bool = False
    """The learner has voted No."""

    @property
    def card(self) -> CoachCard:
        return CARDS[self.task]


def advice(game: Game) -> Advice:
    learner = fellows.learner_of(game)
    if fellows.has_judged(game):
        return Advice(Task.DONE)
    if learner is None or learner.player_id is None:
        return Advice(Task.OFF_SCRIPT)
    if not learner.alive:
        return Advice(Task.WAKE)
    if not game.proposals.filter(status=Status.ACCEPTED).exists():
        return _on_proposing(learner)
    case = fellows.awaiting_verdict(game)
    if case is None or case.sitting_judge != learner:
        return Advice(Task.OFF_SCRIPT)
    return Advice(Task.JUDGE if case.being_heard else Task.ACCEPT, case)


def _on_proposing(learner: Citizen) -> Advice:
    own = learner.proposals
    if proposal := own.filter(status=Status.FINALIZED).first():
        vote = proposal.votes.filter(citizen=learner).first()
        if vote is None:
            return Advice(Task.VOTE, proposal)
        return Advice(Task.WAIT, proposal, opposed=vote.form == Form.NO)
    if draft := own.filter(status=Status.ACTIVE).last():
        return Advice(Task.FINALIZE, draft)
    if rejected := own.filter(status=Status.REJECTED).last():
        return Advice(Task.REDRAFT, rejected)
    return Advice(Task.DRAFT)
