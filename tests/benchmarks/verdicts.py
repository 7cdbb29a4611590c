"""The slowest verdict among the cases, beside the cost of only checking the same proof."""

from time import perf_counter

from tests.validity.cases import CASES
from validity.engine import finishing, play
from validity.engine.actions import Deal, HandIn
from validity.engine.lines import read_action
from validity.engine.squares import read_squares
from validity.logic.checker import check
from validity.logic.rules import system
from validity.plugin.referee import TASKS

AIM_MS = 50


def milliseconds(function, *arguments):
    """The middle of three runs, none of which inherits finished rows from another."""
    times = []
    for _ in range(3):
        finishing.as_premiss.cache_clear()
        finishing._tails.cache_clear()
        began = perf_counter()
        function(*arguments)
        times.append((perf_counter() - began) * 1000)
    return sorted(times)[1]


def verdicts(case):
    """The time and the proof of each verdict that a case calls for."""
    if case["task"] != "validity.replay":
        yield milliseconds(TASKS[case["task"]], case), case["proof"]
    elif "refused" not in case["expect"]:
        state = play.start(case["game"], case["players"])
        for action in (Deal(read_squares(case["available"])), *map(read_action, case["actions"])):
            if isinstance(action, HandIn):
                yield milliseconds(play.decide, state, action), action.text
            state = play.evolve(state, play.decide(state, action))


def main():
    timed = [(time, proof, case) for case in CASES for time, proof in verdicts(case)]
    slowest, proof, case = max(timed, key=lambda entry: entry[0])
    baseline = milliseconds(check, proof, system(case.get("game")))
    result = "met" if slowest < AIM_MS else "MISSED"
    print(f"Slowest of {len(timed)} verdicts: {slowest:.1f} ms (aim: under {AIM_MS} ms, {result})")
    print(f"  case: {case['about']}")
    print(f"  baseline, checking its proof with no mat: {baseline:.1f} ms")


if __name__ == "__main__":
    main()
