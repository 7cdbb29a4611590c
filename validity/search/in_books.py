"""The prover and its hints in any textbook. Each layout of proof has a prover of its own."""

from dataclasses import dataclass, replace

from games.engine.budget import Budget
from games.engine.wording import in_series
from validity.engine.sets import GAMES
from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.rules import BASIC, for_exercise
from validity.logic.formulas import Sequent
from validity.logic.proofs import write_proof
from validity.logic.rules import Rule, System
from validity.logic.rules import system as game_system
from validity.logic.textbook import Textbook
from validity.search import hints, prover
from validity.search.fitch import hints as fitch_hints
from validity.search.fitch import prover as fitch_prover
from validity.search.hints import Hint, HintKind
from validity.search.prover import PRIMITIVE, Invalid, Unknown


@dataclass(frozen=True, slots=True)
class Written:
    text: str
    length: int
    rules: frozenset[str]
    """The book's names for those that it uses."""


def basic_system(book: Textbook) -> System:
    """The rules that prove every valid sequent, with none that the book derives."""
    if isinstance(book, FitchBook):
        return for_exercise(BASIC)
    return replace(game_system(), rules=PRIMITIVE)


def has_every_rule(system: System, book: Textbook) -> bool:
    return set(book.allowed(system)) >= set(book.allowed(basic_system(book)))


def prove(
    sequent: Sequent, system: System, book: Textbook, budget: Budget
) -> Written | Invalid | Unknown:
    if isinstance(book, FitchBook):
        found = fitch_prover.prove(sequent, system, book, budget)
        if isinstance(found, Invalid | Unknown):
            return found
        rules = frozenset(book.rules[line.rule] for line in found)
        return Written(book.text.write(found), len(found), rules)
    verdict = prover.prove(sequent, budget, system.rules)
    if not isinstance(verdict, prover.Proved):
        return verdict
    rules = frozenset(book.name(line.rule) for line in verdict.lines)
    return Written(write_proof(verdict.lines), len(verdict.lines), rules)


def hint(text: str, goal: Sequent, system: System, book: Textbook, budget: Budget) -> Hint:
    """A suggested line has passed the checker. Raises Malformed if there are too many lines."""
    time = budget.part(budget.left * (1 if has_every_rule(system, book) else 0.85))
    if isinstance(book, FitchBook):
        found = fitch_hints.hint(text, goal, system, book, time)
    else:
        found = hints.hint(text, goal, system, time)
    if found.message == hints.NOT_FOUND and (words := lacking_rules(goal, system, book, budget)):
        return Hint(HintKind.LACKS_RULE, words)
    return found


def lacking(proof: Written, system: System, book: Textbook) -> list[str]:
    """The rules of a proof in the basic ones that this system does not allow."""
    missing = proof.rules - {*book.allowed(system), book.name(Rule.A)}
    return [name for name in book.allowed(basic_system(book)) if name in missing]


def lacking_rules(goal: Sequent, system: System, book: Textbook, budget: Budget) -> str:
    """For a sequent that was not proved in this system: the other rules that prove it, if any."""
    if has_every_rule(system, book):
        return ""
    proof = prove(goal, basic_system(book), book, budget)
    if not isinstance(proof, Written) or not (missing := lacking(proof, system, book)):
        return ""
    where, repair = "exercise", ""
    if system.in_game:
        game = next(game for game in GAMES if not lacking(proof, game_system(game), book))
        where, repair = "game", f" Choose Game {game} under Rules."
    return (
        f"It is valid, but the computer found no proof with this {where}'s rules. Its proof needs "
        f"{in_series(missing)}, which this {where} lacks.{repair}"
    )
