"""python -m tests.benchmarks.class_hour [--students 300] [--setup postgres] [--json]"""

import json
import signal
from argparse import ArgumentParser

from tests.benchmarks.class_hour.run import measure
from tests.benchmarks.load import run as guests

SETUPS = ("sqlite", "postgres")
SIZES = {300: 3, 1200: 6}
"""Students, and the mean seconds that each thinks before a move."""
SEATING_AIM, DELAY_AIM = 2, 10

REPORT = """\
{students} students on {setup}, thinking {think:g} s a move
  seated in {seating_s} s, for {seating_cpu_ms_per_student} ms of processor each
  {moves} moves, {lost} lost: median {p50_ms} ms, 95% {p95_ms} ms, slowest {max_ms} ms
  95% while seating {p95_seating_ms} ms, before any review {p95_before_reviews_ms} ms, \
and after {p95_with_reviews_ms} ms ({reviews} reviews)
  server: {server_cpu_share:.0%} of a core, peak {peak_mb} MB; generator: {generator_cpu_share:.0%}
  growth a fetch: board {board_mb_per_fetch} MB, Mistakes {mistakes_mb_per_fetch} MB"""


def against(name, ratio, aim):
    return f"  {name}: {ratio:.1f} times (aim: {aim}, {'met' if ratio <= aim else 'MISSED'})"


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks.class_hour")
    add = parser.add_argument
    add("--students", type=int, default=300)
    add("--setup", choices=SETUPS, default="sqlite", help="postgres includes Redis")
    add("--rounds", type=int, default=2)
    add("--think", type=float, default=3, help="mean seconds before each move (default: 3)")
    add("--alone", action="store_true", help="leave out the guests' run")
    add("--all", action="store_true", help="300 and 1,200 students on both set-ups")
    add("--json", action="store_true", help="follow each run with one line of JSON")
    given = parser.parse_args()
    # So that the servers are stopped, and their folders deleted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for setup in SETUPS if given.all else [given.setup]:
        if not given.alone:
            baseline = guests.measure(guests.Plan(300, setup, 30, 3, 0, 0, 1200), bare=False)
            cost, delay = baseline["server_cpu_ms_per_move"], baseline["p95_ms"]
            print(f"Baseline, 300 guests on {setup}: {cost} ms of processor a move, 95% {delay} ms")
        for students, think in SIZES.items() if given.all else [(given.students, given.think)]:
            figures = measure(students, setup, given.rounds, think)
            print(REPORT.format(**figures))
            if not given.alone:
                seating = figures["seating_cpu_ms_per_student"] / cost
                print(against("seating a student, over a guest's move", seating, SEATING_AIM))
                print(against("95%, over the guests'", figures["p95_ms"] / delay, DELAY_AIM))
            print(json.dumps(figures) if given.json else "", flush=True)


if __name__ == "__main__":
    main()
