"""Adds patterns of set premisses: `python -m tests.validity.premisses.make [GAME…]`.

Each starts from an exercise in sequents.txt. Its premisses are the rows, and the available squares
are those of its conclusion and rules, with some to spare. Empty the file to start afresh.
"""

import sys
from collections import Counter, deque
from dataclasses import replace
from pathlib import Path
from random import Random

from tests.validity.premisses.screen import rules_used, screen
from validity.engine.actions import Added, Deal
from validity.engine.basis import judge
from validity.engine.mat import Mat
from validity.engine.sets import GAMES
from validity.engine.spelling import spell
from validity.engine.squares import in_order, read_squares, write_squares
from validity.logic.formulas import Atom, Binary, Connective, Not, is_propositional
from validity.logic.notation import read_sequent
from validity.logic.rules import Rule, system
from validity.search.premiss_deals import PATTERNS, patterns

SPARES = (8, 5, 3)
"""How many squares are to spare, at each try. With more, a cheap basis is likelier."""
EACH_RULE = 8
AT_LEAST = 60
FACES = {"P": "x", "Q": "y", "R": "z", "S": "w", "a": "z'", "b": "w'"}


def exercises(game):
    """Those within the game's rules. From Game 5 on, only those with quantifiers."""
    for entry in Path(__file__).with_name("sequents.txt").read_text().splitlines():
        if entry and not entry.startswith("#"):
            text, names = entry.split(" : ")
            sequent, rules = read_sequent(text), [Rule(name) for name in names.split()]
            quantified = not all(map(is_propositional, sequent.premisses))
            if system(game).rules.issuperset(rules) and quantified == (game >= 5):
                yield sequent, rules


def varied(formula, negated, chance):
    """With these letters negated, and the sides of &, v and ↔ in either order."""
    match formula:
        case Atom(letter):
            return Not(formula) if letter in negated else formula
        case Not(body):
            body = varied(body, negated, chance)
            return body.body if isinstance(body, Not) else Not(body)
        case Binary(connective, left, right):
            sides = [varied(side, negated, chance) for side in (left, right)]
            if connective is not Connective.IF:
                chance.shuffle(sides)
            return Binary(connective, *sides)
    return replace(formula, body=varied(formula.body, negated, chance))


def _squares(faces):
    return read_squares(" ".join(FACES.get(face, face) for face in faces))


def candidate(sequent, rules, game, chance, spare):
    negated = {letter for letter in "PQRSFGH" if chance.random() < 0.25}
    *rows, conclusion = (
        _squares(spell(varied(formula, negated, chance)))
        for formula in (*sequent.premisses, sequent.conclusion)
    )
    available = [*conclusion, *_squares(face for rule in rules for face in rule.squares or ())]
    signs = "- - -> ->" if game == 1 else "- - -> -> & v" + " <->" * (game in (3, 4))
    red = "" if game < 5 else "F G H A" + " V" * (game > 5) + " =" * (game == 8)
    available += chance.choices(read_squares(f"{signs} {red} x y z w e"), k=spare)
    return Deal(in_order(square.plain for square in available), premisses=tuple(rows))


def served(game, used):
    """A game with fewer rules has no basis that this one lacks, so one screening does for both."""
    alike = (other for other in GAMES if (other >= 5) == (game >= 5))
    return [other for other in alike if set(used) <= system(other).rules <= system(game).rules]


def spare_squares(deal, game, proof):
    verdict = judge(proof, Mat(deal.squares, deal.premisses), Added.ANY, system(game, True))
    spent = (square.plain for paid in verdict.pairing for square in read_squares(paid.added))
    return write_squares((Counter(deal.squares) - Counter(spent)).elements())


def line(deal, game, found, needs):
    games = " ".join(map(str, served(game, rules_used(found.lines))))
    squares = "; ".join(map(write_squares, (deal.squares, *deal.premisses)))
    proof = " | ".join(" ".join(each.split()) for each in found.proof.splitlines())
    spare = spare_squares(deal, game, found.proof)
    return "\t".join((games, " ".join(sorted(needs)), squares, spare, proof)) + "\n"


def short_of(game):
    """The rules that too few of the game's patterns need: all, while it has too few patterns."""
    patterns.cache_clear()
    needed = Counter(rule for each in patterns(game) for rule in each.needs)
    rules = system(game).rules - {Rule.A, Rule.TI}
    return {rule for rule in rules if needed[rule] < EACH_RULE or len(patterns(game)) < AT_LEAST}


def top_up(game):
    """An exercise is tried again for as long as it gives patterns that are wanted."""
    chance = Random(f"{game} {len(patterns(game))}")
    sources = list(exercises(game))
    queue = deque(chance.sample(sources, len(sources)))
    while queue and (wanted := short_of(game)):
        sequent, rules = source = queue.popleft()
        for spare in SPARES if wanted.intersection([*rules, Rule.DN]) else ():
            deal = candidate(sequent, rules, game, chance, spare)
            if any(deal == each.deal for each in patterns(game)):
                break
            if passed := screen(deal, game, rules, wanted):
                with open(str(PATTERNS), "a", encoding="utf-8") as file:
                    file.write(line(deal, game, *passed))
                queue.append(source)
                break
    lacking = " ".join(sorted(short_of(game))) or "no rule"
    print(f"Game {game}: {len(patterns(game))} patterns, and too few for {lacking}")


if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or reversed(GAMES)):
        top_up(number)
