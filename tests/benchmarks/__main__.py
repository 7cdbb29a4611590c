"""Runs the named benchmarks, or all of them, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = [
    "class_hour",
    "checker",
    "prover",
    "fitch",
    "verdicts",
    "validity_play",
    "fair_validity",
    "validity_recipes",
    "validity_reviews",
    "bases",
    "plainlang",
    "readings",
    "plainlang_play",
    "fair_plainlang",
    "rigornomic",
    "rigornomic_standings",
    "ninety_days",
    "courses",
    "assignments",
    "workbooks",
    "pool",
    "memory",
    "backups",
    "plumbing",
    "load",
    "phone_fit",
]
ARGUMENTS = {"class_hour": ["--all"], "load": ["--all"]}

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name} ==", flush=True)
    module = f"tests.benchmarks.{name}"
    subprocess.run([sys.executable, "-m", module, *ARGUMENTS.get(name, [])], check=True)
