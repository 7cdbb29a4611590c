"""How many sequents the prover proves in 2 s each, how fast, and how briefly, beside E."""

import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from games.engine.budget import Budget
from validity.logic.catalogue import ENTRIES
from validity.logic.checker import check
from validity.logic.countermodels import is_decidable
from validity.logic.formulas import Atom, Binary, Not, Quantified, is_variable
from validity.logic.notation import read_sequent
from validity.logic.rules import Rule, system
from validity.search.prover import Proved, prove

SECONDS = 2
TPTP_SIGNS = {"&": "&", "v": "|", "->": "=>", "<->": "<=>", "A": "!", "E": "?"}


def tptp(formula):
    match formula:
        case Atom(letter, terms):
            held = [
                term.upper() if is_variable(term) else f"{term[0]}{len(term)}" for term in terms
            ]
            if letter == "=":
                return f"({held[0]} = {held[1]})"
            return f"p{len(terms)}{letter}" + (f"({','.join(held)})" if held else "")
        case Not(body):
            return f"(~ {tptp(body)})"
        case Binary(connective, left, right):
            return f"({tptp(left)} {TPTP_SIGNS[connective]} {tptp(right)})"
        case Quantified(quantifier, variable, body):
            return f"({TPTP_SIGNS[quantifier]} [{variable.upper()}] : {tptp(body)})"


def ours(sequent):
    began = process_time()
    verdict = prove(sequent, Budget(SECONDS))
    return isinstance(verdict, Proved), process_time() - began


def eprover(sequent):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    problem = [f"fof(p{n}, axiom, {tptp(each)})." for n, each in enumerate(sequent.premisses)]
    problem.append(f"fof(goal, conjecture, {tptp(sequent.conclusion)}).")
    command = ["eprover", "--auto", "--silent", f"--cpu-limit={SECONDS}"]
    began = spent()
    said = subprocess.run(command, input="\n".join(problem), capture_output=True, text=True).stdout
    return "status Theorem" in said or "status ContradictoryAxioms" in said, spent() - began


def compare(title, sequents):
    print(f"{title}, {SECONDS} s each")
    provers = {"Moothall": ours} | ({"E": eprover} if shutil.which("eprover") else {})
    for name, prover in provers.items():
        proved, times = zip(*map(prover, sequents), strict=True)
        print(
            f"  {name}: {sum(proved)} of {len(sequents)} proved; median {median(times) * 1000:.1f} "
            f"ms, slowest {max(times) * 1000:.0f} ms, {sum(times):.1f} s in all"
        )


def lengths(cases):
    pairs = []
    for case in cases:
        report = check(case["proof"], system(loose=case.get("loose", False)))
        if report.sequent and is_decidable(report.sequent):
            cites = any(line.rule in (Rule.TI, Rule.SI) for line in report.lines)
            verdict = prove(report.sequent, Budget(SECONDS))
            found = len(verdict.lines) if isinstance(verdict, Proved) else float("inf")
            pairs.append((found, len(report.lines), cites))
    plain = [pair for pair in pairs if not pair[2]]
    for title, some in (("Published propositional proofs", pairs), ("  without TI or SI", plain)):
        ratios = [found / theirs for found, theirs, _ in some]
        print(
            f"{title}: {len(some)}; our length over the author's: median {median(ratios):.2f} "
            f"(aim: at most 1.2), worst {max(ratios):.2f}; lines in all "
            f"{sum(pair[0] for pair in some)} against {sum(pair[1] for pair in some)}"
        )


def outside(name):
    path = Path(os.environ.get("BENCHMARK_CASES", "")) / name
    if not path.exists():
        print(f"Skipped: there is no {name} in the folder that BENCHMARK_CASES names")
        return []
    return [json.loads(line) for line in path.read_text().splitlines()]


def main(size=None):
    compare("The catalogue", [entry.sequent for entry in ENTRIES][:size])
    if cases := outside("pelletier.jsonl")[:size]:
        compare("Pelletier's problems (aim: 46)", [read_sequent(c["sequent"]) for c in cases])
    if cases := outside("outside-proofs.jsonl")[:size]:
        lengths(cases)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
