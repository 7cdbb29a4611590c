"""The table's events and choices, in words for someone who has never played."""

from collections.abc import Mapping, Sequence

from games.engine.table import Phase
from games.engine.wording import in_series
from validity.display.rows import spelt
from validity.engine.actions import (
    Added,
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    ClaimKind,
    Deal,
    HandIn,
    Leave,
    Move,
    Reply,
)
from validity.engine.endings import DEPARTURES
from validity.engine.mat import Placement, Row, Section
from validity.engine.state import State
from validity.logic.rules import Rule
from validity.logic.textbook import Textbook
from validity.search.premiss_deals import word_rules

Names = Mapping[int, str]

TO_PROVE = {
    Added.NONE: "a proof that uses the rows just as they lie",
    Added.ONE: "a proof that needs exactly one more square in the rows",
    Added.ANY: "a proof that could still be laid out by adding available squares",
}
CLAIMS = {
    ClaimKind.STUCK: "I cannot move without completing a basis",
    ClaimKind.INADEQUATE: "No basis can be made from these squares",
}
CHALLENGES = {
    ChallengeKind.COMPLETE: "That completed a basis",
    ChallengeKind.IMPOSSIBLE: "No basis is possible now",
    ChallengeKind.ADEQUATE: "These squares are enough",
    ChallengeKind.NO_PROOF: "There is no such proof",
    ChallengeKind.SAFE: "You had a safe move",
}
_REPLIES = {
    Reply.AGREE: "agreed",
    Reply.SUPPORT: "supported the claim",
    Reply.ABSTAIN: "stayed out",
}


def word_practise(rules: Sequence[Rule], book: Textbook) -> list[str]:
    """A part of a table's or an hour's description, if any rule is named."""
    return [f"Practising {word_rules(rules, book)}"] if rules else []


def word_premisses(rows: Sequence[Row], book: Textbook) -> str:
    if not rows:
        return ""
    return f"The deal set {in_series(f'“{spelt(row, book)}”' for row in rows)} under Necessary."


def where(placement: Placement) -> str:
    if placement.section is Section.REJECTED:
        return "under Rejected"
    if placement.row is None:
        return f"in a new row under {placement.section.label}"
    return f"at the {placement.end} of {placement.section.label} row {placement.row}"


def word_move(move: Move, names: Names) -> str:
    return f"{names[move.seat]} put “{move.placement.square.spoken}” {where(move.placement)}."


def word_claim(claim: Claim, names: Names) -> str:
    return f"{names[claim.seat]} claimed: “{CLAIMS[claim.kind]}.”"


def word_challenge(challenge: Challenge, names: Names) -> str:
    about = f", about move {challenge.move}" if challenge.move else ""
    if challenge.safe:
        about = f", namely “{challenge.safe.square.spoken}” {where(challenge.safe)}"
    return f"{names[challenge.seat]} challenged: “{CHALLENGES[challenge.kind]}”{about}."


def narrate(state: State, names: Names) -> str:
    """The last thing that happened, among those that this view shows."""
    match state.log[-1] if state.log else None:
        case Deal(premisses=rows):
            return word_premisses(rows, state.book) or "The squares were dealt."
        case Move() as move:
            return word_move(move, names)
        case Claim() as claim:
            return word_claim(claim, names)
        case Challenge() as challenge:
            return word_challenge(challenge, names)
        case Answer(seat, reply):
            return f"{names[seat]} {_REPLIES[reply]}."
        case HandIn(seat, text):
            return f"{names[seat]} {'handed in a proof' if text else 'passed'}."
        case Leave(seat, why):
            return f"{names[seat]} {DEPARTURES[why]}."
    return ""


def stakes(state: State, kind: ChallengeKind, names: Names) -> str:
    """Who must then prove what, said to the challenger."""
    mover, claimant = names.get(state.last_mover or 0), names[state.turn]
    match kind:
        case ChallengeKind.COMPLETE:
            return (
                f"You must write {TO_PROVE[Added.NONE]}. "
                f"If you do, you win and {mover} loses. If you cannot, {mover} wins."
            )
        case ChallengeKind.IMPOSSIBLE:
            return (
                f"{mover} must write {TO_PROVE[Added.ANY]}. "
                f"If {mover} cannot, you win. If {mover} does, you lose."
            )
        case ChallengeKind.ADEQUATE if state.mat.necessary:
            return (
                f"You must write {TO_PROVE[Added.ANY]}. "
                f"If you do, you win. If you cannot, {claimant} wins."
            )
        case ChallengeKind.ADEQUATE:
            return (
                "You must write a proof whose premisses, rules and conclusion can all be laid "
                f"out from them. If you do, you win. If you cannot, {claimant} wins."
            )
        case ChallengeKind.NO_PROOF:
            return (
                f"{claimant} and any supporters must write {TO_PROVE[Added.ONE]}. "
                "If nobody can, you win. If anyone does, you lose."
            )
        case ChallengeKind.SAFE:
            return (
                "You must write a proof that is still possible after that move, and "
                f"{claimant} one that the move completes. You win only if yours holds and "
                f"{claimant}'s does not."
            )


def if_agreed(kind: ClaimKind) -> str:
    if kind is ClaimKind.INADEQUATE:
        return "If all agree, the squares are dealt again."
    return (
        f"If all agree, everyone must write {TO_PROVE[Added.ONE]}. "
        "Those who can, draw. Those who cannot, lose."
    )


def offer(state: State, reply: Reply) -> tuple[str, str]:
    """A reply to a claim, and what follows from it."""
    assert state.claim
    match reply:
        case Reply.AGREE:
            return "Agree", f"Agreeing is final. {if_agreed(state.claim.kind)}"
        case Reply.SUPPORT:
            return "Support the claim", f"You write {TO_PROVE[Added.ONE]}, and win if it holds."
        case Reply.ABSTAIN:
            return "Stay out", "You write nothing, and neither win nor lose."


def prompt(state: State, seat: int | None, names: Names) -> str:
    """One sentence on what to do now."""
    waited_for = ", ".join(names[each] for each in sorted(state.waiting))
    mine = seat in state.waiting
    match state.phase:
        case Phase.MOVING if mine and not state.mat.available:
            return "No square is left. Challenge the last move, or claim that you cannot move."
        case Phase.MOVING if mine:
            return "Place a square without completing a proof or making one impossible."
        case Phase.MOVING if state.challenges(seat):
            return f"{waited_for} is to move. If the last move was a mistake, challenge it."
        case Phase.MOVING:
            return f"{waited_for} is to move."
        case Phase.ANSWERING if mine and state.dispute:
            return f"Support {names[state.turn]}'s claim, or stay out."
        case Phase.ANSWERING if mine:
            return f"Agree to {names[state.turn]}'s claim, or challenge it."
        case Phase.ANSWERING:
            return f"Waiting for an answer from {waited_for}."
        case Phase.WRITING if mine and state.dispute and (duty := state.dispute.duty(seat)):
            return f"Write {TO_PROVE[duty.added]}."
        case Phase.WRITING:
            return f"Waiting for a proof from {waited_for}."
    return "Dealing…"
