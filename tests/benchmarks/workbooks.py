"""Reading a workbook, beside openpyxl's streaming reader. Each read has a process of its own."""

import io
import re
import subprocess
import sys
import time
import warnings
from pathlib import Path
from random import Random

from openpyxl import load_workbook

from games.engine.refusals import Malformed
from games.engine.rosters.sheets import read_file
from tests.workbooks import SWOLLEN, row, workbook


def gradebook(students, columns):
    chance = Random(1)
    rows = [row("Name", *(f"Quiz {n}" for n in range(1, columns)))]
    for _ in range(students):
        marks = "".join(f"<c><v>{chance.randrange(100)}</v></c>" for _ in range(1, columns))
        rows.append(row("Ana Roe").replace("</row>", f"{marks}</row>"))
    return workbook("".join(rows))


def moothall(data):
    try:
        return f"{len(read_file(data)):,} rows"
    except Malformed:
        return "refused"


def openpyxl(data):
    warnings.simplefilter("ignore")  # These workbooks have no styles.
    page = load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
    rows = [[str(cell.value) for cell in cells if cell.number_format] for cells in page.rows]
    return f"{len(rows):,} rows"


def measure(reader):
    data = sys.stdin.buffer.read()
    began = time.process_time()
    outcome = reader(data)
    seconds = time.process_time() - began
    # getrusage would give the parent's peak, where that is higher.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    print(f"  {reader.__name__}: {outcome}, {seconds:.2f} s of CPU, {peak / 1000:.0f} MB")


def main():
    cases = {
        "300 students by 50 columns": (gradebook(300, 50), READERS),
        "5,000 students by 300 columns": (gradebook(5000, 300), READERS),
        "One row of 500,000 empty cells": (SWOLLEN["cells in a row"](500_000), READERS),
        # openpyxl would take over 2 GB.
        "One row of 5.9 million": (SWOLLEN["cells in a row"](5_900_000), ["moothall"]),
    }
    for label, (data, readers) in cases.items():
        print(label, flush=True)
        for reader in readers:
            subprocess.run([sys.executable, "-m", __spec__.name, reader], input=data, check=True)


READERS = {"moothall": moothall, "openpyxl": openpyxl}

if __name__ == "__main__":
    measure(READERS[sys.argv[1]]) if sys.argv[1:] else main()
