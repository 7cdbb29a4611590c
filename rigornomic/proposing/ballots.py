"""Rule 301 under its present settings: when a vote ends, and how it comes out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from games.engine.wording import counted
from rigornomic.law.clerk import Automation, Clerk, VotingTest
from rigornomic.models.citizens import Form
from rigornomic.models.proposals import Proposal, Vote


@dataclass(frozen=True)
class VoteCount:
    yes: int = 0
    no: int = 0
    maybe: int = 0
    so: int = 0

    @classmethod
    def of(cls, votes: Iterable[Vote]) -> Self:
        counts = Counter(vote.form for vote in votes)
        return cls(*(counts[form] for form in Form))

    def short_of(self, quorum: int) -> int:
        return max(0, quorum - self.yes - self.no - self.maybe - self.so)

    def __str__(self) -> str:
        return f"Yes {self.yes}, No {self.no}, Maybe {self.maybe}, So {self.so}"


def deadline(proposal: Proposal, law: Clerk) -> datetime:
    assert proposal.finalized_at
    calendar = proposal.game.calendar
    return calendar.after_complete_days(proposal.finalized_at, law.voting_days)


def outcome(tally: VoteCount, law: Clerk) -> Proposal.Status:
    match law.voting_test:
        case VotingTest.NO_OBJECTION:
            passes = tally.no == 0
        case VotingTest.MAJORITY:
            passes = tally.yes > tally.no
        case VotingTest.FRACTION:
            passes = tally.yes > 0 and tally.yes >= law.voting_fraction * (tally.yes + tally.no)
    quorate = not tally.short_of(law.quorum)
    return Proposal.Status.ACCEPTED if passes and quorate else Proposal.Status.REJECTED


def terms(law: Clerk) -> str:
    """What the ballot must say (P1, P2)."""
    sentences = [_test(law), "Votes are public and final."]
    if law.vote_changes:
        sentences[-1] = "Votes are public, and you may change yours until voting closes."
    if law.early_close:
        sentences.append("Voting closes as soon as every living citizen has voted.")
    return " ".join(sentences)


def _test(law: Clerk) -> str:
    if not law.runs(Automation.RESOLUTION):
        return "The site records the votes but does not decide: a ruling will, by the rules' text."
    match law.voting_test:
        case VotingTest.NO_OBJECTION if not law.quorum:
            return (
                "One No blocks it. Silence passes it: with no votes at all, it is Accepted. "
                "Yes, Maybe and So only show what you think."
            )
        case VotingTest.NO_OBJECTION:
            test = "One No blocks it."
        case VotingTest.MAJORITY:
            test = "It passes with more Yes votes than No votes."
        case VotingTest.FRACTION:
            test = (
                f"It passes if at least {law.voting_fraction} of the Yes and No votes are Yes."
                if law.voting_fraction < 1
                else "It passes with at least one Yes and not a single No."
            )
    if law.quorum:
        votes = counted(law.quorum, "vote")
        return f"{test} It also needs at least {votes}, and Maybe and So count towards that."
    return f"{test} Silence rejects it. Maybe and So only show what you think."
