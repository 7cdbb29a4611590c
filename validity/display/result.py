"""How a game ended, as it is told to one reader."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.play.headlines import Headline, Reader
from validity.display.laid_proofs import laid_proof
from validity.display.wording import TO_PROVE
from validity.engine.actions import Challenge, ChallengeKind, Leave, Verdict
from validity.engine.endings import DEPARTURES, word_ending
from validity.engine.mat import Mat
from validity.engine.play import standing
from validity.engine.state import Dispute, State

_ONE_SHORT = "a proof that lacks just one square"


@dataclass(frozen=True)
class Writing:
    seat: int
    title: str
    task: str
    text: str
    verdict: Verdict
    mat: Mat


@dataclass(frozen=True)
class Result:
    state: State
    reader: Reader

    @property
    def headline(self) -> Headline:
        return self.reader.headline(standing(self.state).outcomes, self._why())

    def _why(self) -> str:
        state, reader = self.state, self.reader
        assert state.ending
        leaves = (done for done in state.log if isinstance(done, Leave))
        own = next((leave for leave in leaves if leave.seat == reader.seat), None)
        challenge = state.dispute.challenge if state.dispute else None
        if leave := own or state.ending.leave:
            when = " during the challenge" if challenge else ""
            return reader.did(leave.seat, DEPARTURES[leave.why]) + when
        assert state.dispute
        if challenge:
            return _challenged(challenge, state.dispute, reader)
        drawn, losers = state.ending.drawn, state.ending.losers
        if not drawn:
            return f"All agreed that no move was safe, but nobody showed {_ONE_SHORT}"
        rest = f", and {reader.who(*losers)} did not" if losers else ""
        hollow = ": a hollow draw" if state.ending.hollow else ""
        return f"{reader.who(*drawn)} showed {_ONE_SHORT}{rest}{hollow}"

    @property
    def account(self) -> str:
        """In the rules' own terms, with every seat's result."""
        return word_ending(self.state, self.reader.names)

    @property
    def writings(self) -> list[Writing]:
        """Those that were judged, the reader's own first. A pass has nothing to show."""
        duties = self.state.dispute.duties if self.state.dispute else ()
        you = self.reader.seat
        return [
            Writing(
                duty.seat,
                "Your proof" if duty.seat == you else f"{self.reader.whose(duty.seat)} proof",
                TO_PROVE[duty.added],
                duty.text,
                duty.verdict,
                duty.mat,
            )
            for duty in sorted(duties, key=lambda duty: duty.seat != you)
            if duty.verdict and duty.text and duty.text.strip()
        ]

    @property
    def deciding(self) -> Writing | None:
        """A proof that won or drew the game. One can hold and yet lose, to a defender's."""
        ending = self.state.ending
        assert ending
        ahead = (*ending.winners, *ending.drawn)
        return next((w for w in self.writings if w.verdict.sustained and w.seat in ahead), None)

    def laid(self, writing: Writing) -> SafeString:
        state = self.state
        return laid_proof(writing.text, writing.verdict, writing.mat, state.system, state.book)


def _challenged(challenge: Challenge, dispute: Dispute, reader: Reader) -> str:
    challenger, defender = reader.who(challenge.seat), reader.who(dispute.defender)
    move = f"{reader.whose(dispute.defender)} move"
    if challenge.move:
        move = f"move {challenge.move}, which {defender} let stand,"
    shown = dispute.sustained
    match challenge.kind:
        case ChallengeKind.COMPLETE if shown:
            return f"{challenger} showed that {move} completed a proof"
        case ChallengeKind.COMPLETE:
            return f"{challenger} said that {move} completed a proof, but did not show one"
        case ChallengeKind.IMPOSSIBLE if shown:
            return f"{challenger} challenged, but {defender} showed that a proof was still possible"
        case ChallengeKind.IMPOSSIBLE:
            return (
                f"{challenger} challenged, and {defender} did not show that a proof was still "
                "possible"
            )
        case ChallengeKind.ADEQUATE if shown:
            return f"{challenger} showed that the squares were enough for a proof"
        case ChallengeKind.ADEQUATE:
            return f"{challenger} said that the squares were enough for a proof, but showed none"
        case ChallengeKind.NO_PROOF if shown:
            return f"{challenger} challenged, but {reader.who(*shown)} showed {_ONE_SHORT}"
        case ChallengeKind.NO_PROOF:
            return f"{challenger} challenged, and {defender} did not show {_ONE_SHORT}"
        case ChallengeKind.SAFE:
            named = f"{challenger} called a move safe, but"
            if dispute.defender in shown:
                return f"{named} {defender} showed that it completes a proof"
            if shown:
                return f"{challenger} showed that {defender} still had a safe move"
            return f"{named} did not show that a proof was possible after it"
