"""The class hour's benchmark still plays the product as it is. No time is asserted."""

import json
import subprocess
import sys

from tests.server import ROOT


def test_a_tiny_class_plays_a_round_and_loses_nothing():
    options = "--students 6 --rounds 1 --think 0.02 --alone --json"
    command = [sys.executable, "-m", "tests.benchmarks.class_hour", *options.split()]
    figures = json.loads(subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[-1])
    assert figures["moves"] >= 12
    assert figures["lost"] == 0
