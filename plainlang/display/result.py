"""How a match ended, as it is told to one reader, and how each score was reached."""

from dataclasses import dataclass

from games.engine.table import Departure, Outcome
from games.engine.wording import counted
from games.play.headlines import Headline, Reader, having
from plainlang.display.provisions import marked_provision, named_readings
from plainlang.engine.actions import ForceOut, Guess, Side
from plainlang.engine.scores import FOUND_NORM, Score, lost_stake, outcomes, scores
from plainlang.engine.state import Dispute, Ending, State
from plainlang.logic.questions import Ultimate
from plainlang.logic.statements import Statement
from plainlang.logic.writing import to_words

_DEPARTURES = {
    Departure.RESIGN: "resigned",
    Departure.TIMEOUT: "ran out of time",
    Departure.REMOVED: "was removed from the table",
}
_CUT_SHORT = {
    Ending.GIVEN_UP: "Everyone gave up looking for the norm",
    Ending.BY_HOST: "The host ended the match",
}


@dataclass(frozen=True)
class Result:
    state: State
    reader: Reader

    @property
    def headline(self) -> Headline:
        why = self._alone() if self.state.solitaire else self._why()
        return self.reader.headline(outcomes(self.state), why)

    def _alone(self) -> str:
        state, reader = self.state, self.reader
        asked = counted(len(state.exchanges), "question")
        if state.ending is Ending.FOUND:
            return f"{reader.who(1)} found the norm in {asked}, guesses included"
        if state.ending is Ending.BY_HOST:
            return f"The search was ended after {asked}"
        deed = _DEPARTURES[state.gone[1]] if 1 in state.gone else "gave up"
        return f"{reader.did(1, deed)} after {asked}"

    def _why(self) -> str:
        state, reader, ranks = self.state, self.reader, outcomes(self.state)
        if not ranks:
            return f"{self.cut_short} before any challenge or force-out"
        if reader.seat and reader.seat in state.seats and reader.seat in state.gone:
            return self._left([reader.seat])
        totals = {seat: scores(state)[seat].total for seat in state.active}
        winners = having(Outcome.WON, ranks)
        if not winners:
            return f"{reader.who(*totals)} each scored {counted(totals[state.active[0]], 'point')}"
        behind = sorted(totals.keys() - winners, key=lambda seat: (-totals[seat], seat))
        if not behind:
            return self._left([seat for seat in state.seats if seat in state.gone])
        top = reader.seat if reader.seat in winners else winners[0]
        rival = reader.seat if reader.seat in behind else behind[0]
        margin = f"{counted(totals[top], 'point')} to {totals[rival]}"
        return f"{self._edge(top, rival, totals[top] - totals[rival])}: {margin}"

    def _left(self, seats: list[int]) -> str:
        if len(seats) > 1:
            return f"{self.reader.who(*seats)} left the match"
        return self.reader.did(seats[0], _DEPARTURES[self.state.gone[seats[0]]])

    def _edge(self, top: int, rival: int, margin: int) -> str:
        """What did most to put one seat ahead of another."""
        state, reader = self.state, self.reader
        paid = {seat for seat in state.finders if not lost_stake(state, seat)}
        by_norm = FOUND_NORM * ((top in paid) - (rival in paid))
        by_stalling = state.lates.get(rival, 0) - state.lates.get(top, 0)
        by_dispute = margin - by_norm - by_stalling
        if by_norm >= max(by_stalling, by_dispute):
            if rival in state.finders:
                return f"{reader.who(rival)} staked the norm on a wrong challenge"
            return f"{reader.who(top)} found the norm"
        if by_stalling > by_dispute:
            return f"{reader.who(rival)} lost points for stalling"
        assert state.dispute
        return _in_dispute(state.dispute, top, rival, reader)

    @property
    def cut_short(self) -> str:
        return _CUT_SHORT.get(self.state.ending, "") if self.state.ending else ""

    @property
    def winning_guess(self) -> tuple[str, str] | None:
        """A guess that was the norm, with its title. The reader's own comes first."""
        right = (e.asked for e in self.state.exchanges if e.reply is Ultimate.CONGRATULATIONS)
        guesses = [asked for asked in right if isinstance(asked, Guess)]
        guess = min(guesses, key=lambda each: each.seat != self.reader.seat, default=None)
        return (self.titled(guess.seat, "guess"), to_words(guess.candidate)) if guess else None

    def titled(self, seat: int, thing: str) -> str:
        return f"{'Your' if seat == self.reader.seat else self.reader.whose(seat)} {thing}"

    def features(self, seat: int) -> bool:
        """Whether this seat's solution is shown unfolded: one that held and did not lose, or the
        reader's own, unless they won in spite of it."""
        dispute, rank = self.state.dispute, outcomes(self.state).get(seat)
        if dispute and seat in dispute.sustained:
            return seat == self.reader.seat or rank in (Outcome.WON, Outcome.DRAWN)
        return seat == self.reader.seat and rank is not Outcome.WON

    @property
    def scores(self) -> list[tuple[str, Score]]:
        if self.state.solitaire:
            return []
        return [(self.reader.names[seat], score) for seat, score in scores(self.state).items()]

    @property
    def provision(self) -> str:
        match = self.state.match
        return marked_provision(match.provision, match.ambiguous) if match else ""

    @property
    def readings(self) -> list[tuple[str, Statement]]:
        return named_readings(self.state.match) if self.state.match else []

    @property
    def referee(self) -> str:
        verdicts = [each.verdict for each in self.state.exchanges if each.verdict]
        if not verdicts:
            return ""
        right = sum(verdict.sustained for verdict in verdicts)
        return f"The referee's own answers: {right} right out of {len(verdicts)}."


def _in_dispute(dispute: Dispute, top: int, rival: int, reader: Reader) -> str:
    """Why one seat scored more than another on the challenge or force-out."""
    ahead, behind = reader.who(top), reader.who(rival)
    if isinstance(dispute.call, ForceOut):
        if top in dispute.sustained:
            return f"{ahead} had a solution after the force-out, and {behind} did not"
        return f"{behind} declared force-out, but had no solution"
    burden = "that a solution was possible"
    if dispute.call.kind.burden is Side.CHALLENGER:
        burden = "that the challenge was right"
    if rival not in dispute.sides:
        return f"{behind} had joined neither side when the match ended"
    if rival in dispute.writers and rival not in dispute.sustained:
        return f"{behind} did not show {burden}"
    if top in dispute.sustained and rival not in dispute.sustained:
        return f"{ahead} showed {burden}"
    if rival == dispute.call.seat:
        return f"{reader.whose(rival)} challenge was wrong"
    return f"{ahead} made the challenge, and {behind} only joined it"
