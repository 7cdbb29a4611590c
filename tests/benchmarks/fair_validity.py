"""Whether VALIDITY is won by logic: students against each other, with and without set premisses.

Run it alone, with fewer proofs, as `python -m tests.benchmarks.fair_validity 20`. A second number
is the size for Bartlett's own game, which is slower to play.

A game's deciding proof is the first that was sustained, in a win or in a draw. A game that was won
because nobody wrote one has none.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import thread_time

from games.engine.computer import Strength
from games.engine.rulings import Rulings
from tests.benchmarks.duels import at_strength, duel
from tests.benchmarks.validity_play import verdict
from tests.validity.premisses.screen import is_substantive, rules_used, screen, sequent_of
from tests.validity.search.tables import after
from validity.engine import play
from validity.engine.actions import Deal
from validity.engine.sets import GAMES
from validity.logic.checker import check
from validity.logic.notation import show_sequent
from validity.logic.rules import Rule
from validity.search.deals import screened_deal
from validity.search.player import choose
from validity.search.premiss_deals import premiss_deal, rules_to_practise

STUDENT = at_strength(choose, Strength.STUDENT)
QUANTIFIER_RULES = {Rule.UE, Rule.UI, Rule.EI, Rule.EE}
GAMES_A_PROOF = 8
"""A sample stops at so many games for each proof that was asked for."""


@dataclass
class Sample:
    games: int = 0
    drawn: int = 0
    wins: Counter = field(default_factory=Counter)
    """By the number of players, and then the seat."""
    proofs: list = field(default_factory=list)
    """Each deciding proof's lines, and the rules that were named for its deal."""

    def add(self, state, named=()):
        self.games += 1
        self.drawn += not state.ending.winners
        self.wins.update((state.players, seat) for seat in state.ending.winners)
        if state.dispute.sustained:
            text = state.dispute.duty(state.dispute.sustained[0]).text
            self.proofs.append((check(text, state.system).lines, named))


def new_options(game, chance):
    """Every other table has one or two of the game's rules named."""
    named = chance.sample(rules_to_practise(game), chance.choice((0, 0, 1, 2)))
    return named, lambda dealer: premiss_deal(game, named, dealer)


def old_options(game, chance):
    return (), lambda dealer: Deal(screened_deal(game, dealer))


def self_play(game, options, proofs):
    """Twos and threes in turn, until so many proofs have decided a game."""
    sample = Sample()
    while len(sample.proofs) < proofs and sample.games < proofs * GAMES_A_PROOF:
        seed = game * 10**6 + sample.games
        players = 2 + seed % 2
        named, deal = options(game, Random(-seed))
        no_padding = options is not old_options
        table = play.start(game, players, no_padding=no_padding, rulings=Rulings.FAIR_PLAY)

        def opening(chance, table=table, deal=deal):
            return after(table, deal(chance))

        sample.add(duel(play, opening, [STUDENT] * players, seed).state, named)
    return sample


def share(results, aim=None):
    results = list(map(bool, results))
    if not results:
        return "none"
    part = sum(results) / len(results)
    met = f", {verdict(aim(part))}" if aim else ""
    return f"{part:.0%} ({sum(results)} of {len(results)}{met})"


def report(samples, judged):
    def aim(test):
        return test if judged else None

    for game, sample in samples.items():
        proofs = [lines for lines, _ in sample.proofs]
        sixty = aim(lambda part: part >= 0.6)
        parts = [f"substantive {share(map(is_substantive, proofs), sixty)}"]
        if game >= 5:
            used = (QUANTIFIER_RULES.intersection(rules_used(lines)) for lines in proofs)
            parts.append(f"a quantifier rule {share(used, sixty)}")
        drawn = share(n < sample.drawn for n in range(sample.games))
        print(f"  Game {game}: {'; '.join(parts)}; drawn {drawn}")
    proofs = [proof for sample in samples.values() for proof in sample.proofs]
    used = (set(named).intersection(rules_used(lines)) for lines, named in proofs if named)
    print(f"  A named rule used: {share(used, aim(lambda part: part >= 0.7))}")
    drawn = (n < sample.drawn for sample in samples.values() for n in range(sample.games))
    print(f"  Drawn: {share(drawn, aim(lambda part: part < 0.35))}")
    wins = sum((sample.wins for sample in samples.values()), Counter())
    for players in (2, 3):
        won = [seat for table, seat in wins.elements() if table == players]
        even = aim(lambda part, players=players: abs(part - 1 / players) <= 0.1)
        seats = (share((seat == each for seat in won), even) for each in range(1, players + 1))
        print(f"  Wins by seat, of {players}: {'; '.join(seats)}")
    for game, sample in samples.items():
        for lines, _ in sample.proofs[: 2 if judged else 1]:
            rules = " ".join(rule for rule in rules_used(lines) if rule is not Rule.A)
            print(f"  Game {game} was decided by {show_sequent(sequent_of(lines))} ({rules})")


def seconds(function, *arguments):
    began = thread_time()
    function(*arguments)
    return thread_time() - began


def dealing(size):
    chance = Random(0)
    games = [game for game in GAMES for _ in range(size)]
    new = sum(seconds(premiss_deal, game, (), chance) for game in games) / len(games)
    old = sum(seconds(screened_deal, game, chance) for game in games) / len(games)
    print(f"Mean of {len(games)} deals: {new * 1000:.2f} ms; baseline, screened, {old * 1000:.2f}")
    slowest = max(seconds(screen, premiss_deal(game, (), chance), game) for game in games[::20])
    print(
        f"Slowest screening of {len(games[::20])} patterns, which is done in advance: "
        f"{slowest:.2f} s (aim: under 1 s, {verdict(slowest < 1)})"
    )


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    baseline = int(sys.argv[2]) if len(sys.argv) > 2 else size
    dealing(size)
    print("Set premisses")
    report({game: self_play(game, new_options, size) for game in GAMES}, judged=True)
    print("Baseline, Bartlett's own game")
    report({game: self_play(game, old_options, baseline) for game in GAMES}, judged=False)
