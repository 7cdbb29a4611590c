"""Who wins, who loses, and how to say so."""

from collections.abc import Mapping

from games.engine.rulings import Rulings
from games.engine.table import Departure
from games.engine.wording import in_series
from validity.engine.actions import Challenge, ChallengeKind, Leave
from validity.engine.mat import Section
from validity.engine.state import Dispute, Ending, State

_FEWEST_SQUARES = 4

DEPARTURES = {
    Departure.RESIGN: "resigned",
    Departure.TIMEOUT: "ran out of time",
    Departure.REMOVED: "was removed from the table",
}


def is_barely_played(state: State) -> bool:
    """Whether the players have put too few squares in rows for a draw to mean anything."""
    in_rows = sum(move.placement.section is not Section.REJECTED for move in state.moves)
    return in_rows < _FEWEST_SQUARES


def by_leaving(state: State, leave: Leave) -> Ending:
    others = tuple(seat for seat in state.seats if seat != leave.seat)
    return Ending(winners=others if len(others) == 1 else (), losers=(leave.seat,), leave=leave)


def by_proofs(dispute: Dispute) -> Ending:
    """The ending of a dispute whose proofs are all in."""
    sustained = dispute.sustained
    if dispute.challenge is None:
        return Ending(
            losers=tuple(duty.seat for duty in dispute.duties if duty.seat not in sustained),
            drawn=sustained,
            hollow=any(duty.verdict and duty.verdict.hollow for duty in dispute.duties),
        )
    challenger, defender = (dispute.challenge.seat,), (dispute.defender,)
    if dispute.challenge.kind in (ChallengeKind.IMPOSSIBLE, ChallengeKind.NO_PROOF):
        return Ending(sustained, challenger) if sustained else Ending(challenger, defender)
    return Ending(challenger, defender) if sustained == challenger else Ending(defender, challenger)


def word_ending(state: State, names: Mapping[int, str]) -> str:
    """Why the game ended and with what result, from each seat's name. Empty while it goes on."""
    ending, dispute = state.ending, state.dispute
    if ending is None:
        return ""
    if ending.leave:
        cause = f"{names[ending.leave.seat]} {DEPARTURES[ending.leave.why]}"
        if dispute and dispute.challenge and state.rulings >= Rulings.FAIR_PLAY:
            cause += ", and so conceded the challenge"
    elif dispute and dispute.challenge:
        cause = _word_challenge(dispute.challenge, dispute, names)
    else:
        shown = in_series(names[seat] for seat in ending.drawn) or "nobody"
        cause = (
            f"All agreed that {names[state.turn]} could not move without completing a basis, "
            f"and {shown if ending.losers else 'everyone'} showed one that lacks just one square"
        )
        if ending.hollow and dispute and not by_proofs(dispute).hollow:
            cause += f", but with under {_FEWEST_SQUARES} squares put in rows the draw is hollow"
        elif ending.hollow:
            cause += ", though a square could be spared, which makes the draw hollow"
    results = [
        f"{in_series(names[seat] for seat in seats)} {verb}{'s' if len(seats) == 1 else ''}"
        for seats, verb in (
            (ending.winners, "win"),
            (ending.drawn, "draw"),
            (ending.losers, "lose"),
        )
        if seats
    ]
    return f"{cause}. {'; '.join(results)}."


def _word_challenge(challenge: Challenge, dispute: Dispute, names: Mapping[int, str]) -> str:
    challenger, defender = names[challenge.seat], names[dispute.defender]
    showed = "showed" if dispute.sustained else "did not show"
    move = f"{defender}'s move"
    if challenge.move is not None:
        move = f"move {challenge.move}, which {defender} let stand,"
    match challenge.kind:
        case ChallengeKind.COMPLETE:
            return f"{challenger} said that {move} completed a basis, and {showed} one"
        case ChallengeKind.IMPOSSIBLE:
            return (
                f"{challenger} said that {move} left no basis possible, and {defender} {showed} one"
            )
        case ChallengeKind.ADEQUATE:
            return f"{defender} called the set inadequate, and {challenger} {showed} a basis in it"
        case ChallengeKind.NO_PROOF:
            writers = in_series(names[seat] for seat in dispute.sustained) or "nobody"
            return (
                f"{challenger} denied {defender}'s claim that one more square completes a basis, "
                f"and {writers} showed that it does"
            )
        case ChallengeKind.SAFE:
            if dispute.defender in dispute.sustained:
                outcome = f"but {defender} showed that it completes a basis"
            else:
                outcome = f"and {showed} that a basis is possible after it"
            return f"{challenger} said that {defender} had a safe move, {outcome}"
