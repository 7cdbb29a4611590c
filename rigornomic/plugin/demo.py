"""Rigornomic in the demo: the first fortnight of a game among six of the class."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from unittest.mock import patch

from games.models import Person
from games.play.demo_parts import Entrance, Stage
from rigornomic.actions import (
    citizens,
    comments,
    drafting,
    draws,
    founding,
    game_transaction,
    trials,
    voting,
)
from rigornomic.law.clerk import Declaration
from rigornomic.models.cases import Decision, Effect
from rigornomic.models.citizens import Form
from rigornomic.models.games import Game
from rigornomic.models.proposals import Proposal
from rigornomic.proposing import drafts
from rigornomic.proposing.drafts import Draft

Result = TypeVar("Result")

BETWEEN_ACTIONS = timedelta(minutes=25)
HATS = Draft(
    "Hats for judges",
    [drafts.enact(311, "Hats", "A judge must wear a hat while deciding a CFJ.")],
    "Justice must be seen to be done.",
)


def play_a_fortnight(stage: Stage) -> Entrance:
    stage.clock.go_back(14)
    visitor, founder, *others = (student.person for student in stage.course.students.all()[:6])
    game = founding.found(
        founder,
        name="The Republic of Logic",
        course=stage.course,
        time_zone=stage.course.time_zone,
        joining=Game.Joining.COURSE,
    )
    story = _Story(stage, game)
    for person in (visitor, *others):
        story.do(person, citizens.join, person, person.name.split()[0], True)
    with patch.object(draws, "choose", stage.chance.choice):
        story.shorten_the_vote(visitor, [founder, *others])
        story.try_a_case(others[0])
    story.open_a_vote(others[1], others[2])
    return Entrance("a Rigornomic citizen", visitor, game.get_absolute_url())


class _Story:
    def __init__(self, stage: Stage, game: Game) -> None:
        self.clock, self.game = stage.clock, game

    def do(self, person: Person, action: Callable[..., Result], *arguments: Any) -> Result:
        self.clock.advance(BETWEEN_ACTIONS)
        with game_transaction.acting(self.game, person.pk) as act:
            return action(act, *arguments)

    def propose(self, person: Person, draft: Draft) -> Proposal:
        proposal = self.do(person, drafting.finalize, self.do(person, drafting.create, draft).pk)
        return self.do(person, voting.vote, proposal.pk, Form.YES)

    def shorten_the_vote(self, proposer: Person, voters: list[Person]) -> None:
        self.clock.go_back(13)
        rule = self.game.rules.get(origin=301)
        text = rule.prose.replace("seven complete days", "five complete days")
        step = drafts.amend(rule, text, Declaration({"voting_days": 5}))
        proposal = self.propose(proposer, Draft("Quicker votes", [step], "A term is short."))
        self.do(voters[0], comments.comment, proposal, "Five days still takes in a weekend.")
        for voter in voters:
            self.do(voter, voting.vote, proposal.pk, Form.YES)

    def try_a_case(self, caller: Person) -> None:
        self.clock.go_back(3)
        claim = "Under rule 301, a proposal on which nobody votes is Accepted."
        case = self.do(caller, trials.file, claim, "The rule counts only the No votes.")
        judge = Person.objects.get(rigornomic_players__citizen__cases_judged=case)
        self.do(judge, trials.accept, case.pk)
        reasoning = "With no votes the No count is 0, and rule 301 asks for nothing more."
        self.do(judge, trials.decide, case.pk, Decision.TRUE, Effect.PRECEDENT, reasoning)

    def open_a_vote(self, proposer: Person, doubter: Person) -> None:
        self.clock.go_back(1)
        proposal = self.propose(proposer, HATS)
        self.do(doubter, comments.comment, proposal, "Does a hood count as a hat?")
        self.do(doubter, voting.vote, proposal.pk, Form.MAYBE)
