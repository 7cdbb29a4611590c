"""Rigornomic in the demo: the first fortnight of a game among six of the class."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from unittest.mock import patch

from games.models import Person
from games.play.demo_parts import Entrance, Stage
from rigornomic.actions import (
    citizens,
    drafting,
    draws,
    founding,
    game_transaction,
    posts,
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
    [drafts.enact(320, "Hats", "A judge must wear a hat while deciding a CFJ.")],
    "Justice must be seen to be done.",
)
CUSTOMS = (
    ("Greetings", "A citizen who wakes must greet the others.", 0),
    ("Brevity", "A new rule has three sentences at most.", 1),
    ("Mottoes", "Each citizen may adopt a motto.", 1),
    ("Examples", "A proposal that defines a word must give an example.", 2),
    ("Applause", "The winner of a cycle is to be applauded.", 1),
)
"""Each rule's title and text, and which citizen proposes it. The third of one citizen's wins."""


def play_a_fortnight(stage: Stage) -> Entrance:
    stage.clock.go_back(14)
    visitor, founder, *others = (student.person for student in stage.course.students.all()[:6])
    game = founding.found(
        founder,
        name="The Republic of Logic",
        course=stage.course,
        time_zone=stage.course.time_zone,
        joining=Game.Joining.COURSE,
        quick_start="sprint",
    )
    story = _Story(stage, game)
    for person in (visitor, *others):
        story.do(person, citizens.join, person, person.name.split()[0], True)
    with patch.object(draws, "choose", stage.chance.choice):
        story.race([visitor, founder, *others])
        story.lengthen_the_vote(visitor, [founder, *others])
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

    def race(self, people: list[Person]) -> None:
        for turn, (title, text, proposer) in enumerate(CUSTOMS):
            self.clock.go_back(13 - turn)
            draft = Draft(title, [drafts.enact(313 + turn, title, text)])
            proposal = self.propose(people[proposer], draft)
            self.do(people[3 + turn % 3], voting.vote, proposal.pk, Form.YES)

    def lengthen_the_vote(self, proposer: Person, voters: list[Person]) -> None:
        self.clock.go_back(5)
        rule = self.game.rules.get(origin=301)
        step = drafts.amend(rule, rule.prose, Declaration({"voting_days": 5}))
        proposal = self.propose(proposer, Draft("Longer votes", [step], "Two days is a rush."))
        self.do(voters[0], posts.publish, proposal, "Five days leaves time to think.")
        for voter in voters:
            self.do(voter, voting.vote, proposal.pk, Form.YES)

    def try_a_case(self, caller: Person) -> None:
        self.clock.go_back(3)
        claim = "Under rule 301, a proposal on which nobody votes is Rejected."
        case = self.do(caller, trials.file, claim, "Silence used to pass a proposal.")
        judge = Person.objects.get(rigornomic_players__citizen__cases_judged=case)
        self.do(judge, trials.accept, case.pk)
        reasoning = "Since the quick start, rule 301 asks for two votes at least."
        self.do(judge, trials.decide, case.pk, Decision.TRUE, Effect.PRECEDENT, reasoning)

    def open_a_vote(self, proposer: Person, doubter: Person) -> None:
        self.clock.go_back(1)
        proposal = self.propose(proposer, HATS)
        self.do(doubter, posts.publish, proposal, "Does a hood count as a hat?")
        self.do(doubter, voting.vote, proposal.pk, Form.MAYBE)
