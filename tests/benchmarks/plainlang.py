"""The slowest question, guess and position on norms of many shapes, beside plain `satisfiable`."""

import signal
from contextlib import suppress
from random import Random
from time import process_time

import sympy

from plainlang.logic.form import read_norm
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import LETTERS, And, Conditional, Not, Or, Sentence
from plainlang.plugin.referee import TASKS
from tests.benchmarks.timing import median_ms
from tests.plainlang.logic.brute import expand
from tests.plainlang.logic.norms import shapes

AIM_MS = 50
SIZES = (6, 12, 25)
BASELINE_SECONDS = 2


def milliseconds(task, question):
    """Processor time from text to answer: the middle of three runs, each with nothing cached."""
    return median_ms(lambda: TASKS[f"plainlang.{task}"](question), 3, meaning_of.cache_clear)


def questions(norm, size):
    meaning, random = meaning_of(read_norm(norm)), Random(size)
    conditions = sorted(meaning.conditions)
    for count in (1, len(conditions) // 2, len(conditions)):
        left = "".join(map(str, random.sample(conditions, count)))
        for results in (sorted(meaning.results), [LETTERS[size - 1]]):
            yield {"question": f".{left} > .{''.join(map(str, results))}"}


def guesses(norm, size):
    """Every shape, and the norm put another way so that no rule matches one of its own."""
    reworded = f"(a > ({norm})) & (Na > ({norm}))"
    return ({"candidate": candidate} for candidate in (*shapes(size).values(), reworded))


def positions(norm, size):
    *others, gate, goal = LETTERS[:size]
    random = Random(size)
    mats = [("", "", ""), (gate, "", ""), (gate, others, ""), ("", others, ""), ("", "", others)]
    for _ in range(6):
        mixed, placed = random.sample(others, len(others)), random.randrange(3, len(others) + 1)
        mats.append((mixed[:1], mixed[2:placed], mixed[1:2]))
    for mat in mats:
        sections = zip(("forbidden", "permitted", "required"), map("".join, mat), strict=True)
        yield {"goals": goal, **dict(sections)}


def to_sympy(statement):
    match statement:
        case Sentence(letter):
            return sympy.Symbol(letter)
        case Not(part):
            return ~to_sympy(part)
        case And(parts):
            return sympy.And(*map(to_sympy, parts))
        case Or(parts):
            return sympy.Or(*map(to_sympy, parts))
        case Conditional(condition, result):
            return sympy.Implies(to_sympy(condition), to_sympy(result))


def give_up(*_):
    raise TimeoutError


def baseline(norm):
    """One plain call, on whether the norm says all that its rewording says. A guess needs two."""
    formula, a = to_sympy(expand(read_norm(norm))), sympy.Symbol("a")
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, BASELINE_SECONDS)
    began = process_time()
    with suppress(TimeoutError):
        sympy.satisfiable(formula & ~((a >> formula) & (~a >> formula)))
    signal.setitimer(signal.ITIMER_PROF, 0)
    return (process_time() - began) * 1000


def main():
    print(f"Slowest of each kind, in processor time (aim: under {AIM_MS} ms)")
    for size in SIZES:
        print(f"{size} sentences")
        for task, cases in (("ask", questions), ("guess", guesses), ("position", positions)):
            timed = [
                (milliseconds(task, {"norm": norm, **case}), shape)
                for shape, norm in shapes(size).items()
                for case in cases(norm, size)
            ]
            slowest, shape = max(timed)
            result = "met" if slowest < AIM_MS else "MISSED"
            print(f"  {task:9}{slowest:7.1f} ms, {result} (of {len(timed)}; {shape})", flush=True)
        slowest = 0
        for norm in shapes(size).values():
            if (slowest := max(slowest, baseline(norm))) >= BASELINE_SECONDS * 990:
                print(f"  baseline, one plain satisfiable: stopped after {BASELINE_SECONDS} s")
                break
        else:
            print(f"  baseline, one plain satisfiable: {slowest:.1f} ms")


if __name__ == "__main__":
    main()
