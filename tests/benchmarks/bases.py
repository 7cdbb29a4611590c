"""How often the search finds a basis on a mat made from a known proof. Takes mats per game."""

import re
import sys
from collections import Counter
from itertools import cycle, islice
from random import Random
from statistics import median
from time import process_time

from games.engine.budget import Budget
from games.engine.computer import Mark
from tests.benchmarks.duels import duel
from tests.benchmarks.prover import outside
from tests.benchmarks.validity_play import PLAYERS, set_premisses, verdict
from tests.validity.cases import CASES
from tests.validity.search.laid_out import lay_out, random_mats
from tests.validity.search.tables import opening
from validity.engine import play
from validity.engine.basis import shows_basis
from validity.engine.sets import GAMES
from validity.logic.catalogue import ENTRIES
from validity.logic.checker import check
from validity.logic.proofs import write_proof
from validity.logic.rules import system
from validity.search.bases import Found, NoBasis, search
from validity.search.deals import screened_deal
from validity.search.marks import Judge
from validity.search.prover import Proved, prove

SECONDS = 1
MARK_SECONDS = 0.3
HARDEST = (4, 7, 8)
AIM = 0.95
LONGEST = 15
TO_SQUARES = str.maketrans("PQRSmn", "xyzwcd")


def written_proofs():
    """From the cases, from published proofs, and from the prover on the catalogue."""
    cases = [*CASES, *outside("outside-proofs.jsonl")]
    reports = [check(case["proof"], system()) for case in cases if "proof" in case]
    proofs = [report.lines for report in reports if report.error is None]
    found = (prove(entry.sequent, Budget(0.1)) for entry in ENTRIES)
    proofs += [each.lines for each in found if isinstance(each, Proved)]
    texts = {write_proof(lines) for lines in proofs if len(lines) <= LONGEST}
    letters = re.compile(r"(?<![A-Z])[PQRS](?![A-Za-z])|[mn]")
    return sorted(letters.sub(lambda m: m[0].translate(TO_SQUARES), text) for text in texts)


def written_mats(rng, texts, rules):
    reports = (check(text, rules) for text in rng.sample(texts, len(texts)))
    for lines in cycle(report.lines for report in reports if report.error is None):
        spelt = not any(term in "mno" for line in lines for term in write_proof([line]))
        if spelt and (laid := lay_out(rng, lines, rules, rng.randint(0, 5), rng.randint(0, 6))):
            yield (*laid, lines)


def timed(function, *arguments):
    began = process_time()
    return function(*arguments), (process_time() - began) * 1000


def find_rate(size, no_padding):
    texts, totals = written_proofs(), Counter()
    print("game  written  random  none  median ms  baseline ms  deal ms")
    for game in GAMES:
        rng, rules, counts, times, baselines = (
            Random(game),
            system(game, no_padding=no_padding),
            Counter(),
            [],
            [],
        )
        sources = {"written": written_mats(rng, texts, rules), "random": random_mats(rng, rules)}
        for source, mats in sources.items():
            for mat, added, lines in islice(mats, size // 2):
                outcome, time = timed(search, mat, added, rules, Budget(SECONDS))
                counts.update({source: isinstance(outcome, Found), "none": outcome == NoBasis()})
                times.append(time)
                baselines.append(timed(shows_basis, lines, mat, added, rules)[1])
        deal = sum(timed(screened_deal, game, rng)[1] for _ in range(size)) / size
        totals += counts
        print(
            f"{game:4} {counts['written']:4}/{size // 2:<3} {counts['random']:3}/{size // 2:<3}"
            f" {counts['none']:5} {median(times):10.1f} {median(baselines):12.1f} {deal:8.1f}"
        )
    share = (totals["written"] + totals["random"]) / (size // 2 * 2 * len(GAMES))
    result = "met" if share >= AIM and not totals["none"] else "MISSED"
    print(f"Found within {SECONDS} s: {share:.1%} (aim: {AIM:.0%} and never none, {result})")
    print("The baseline is the referee judging the known proof on the same mat.")


def decided(size):
    """Marks the mat after each move of students' games, with one try at each."""
    for options, opening_for in (("set premisses", set_premisses), ("Bartlett's game", opening)):
        for game in HARDEST:
            marks = Counter()
            for seed in range(size):
                seated = [PLAYERS["student"]] * 2
                state = duel(play, opening_for(game, 2), seated, seed).state
                judge = Judge(state.system, Budget(15))
                marks.update(judge.mark(mat, MARK_SECONDS).mark for mat in state.mats[:0:-1])
            share = 1 - marks[Mark.UNKNOWN] / marks.total()
            print(
                f"Game {game}, {options}: {share:.1%} of {marks.total()} moves decided "
                f"(aim: {AIM:.0%}, {verdict(share >= AIM)})",
                flush=True,
            )


def main(size=60):
    for no_padding in (False, True):
        print("With padding banned:" if no_padding else "With padding allowed:")
        find_rate(size, no_padding)
    decided(max(1, size // 3))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
