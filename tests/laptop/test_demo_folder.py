"""The demo's folder is removed after the demo has ended, however it ends."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from config.demo import folder_keeper
from tests.server import ROOT
from tests.waiting import has_ended, until

# On Windows, a process that removed the folder itself would meet its own open file.
HOLDING_A_FILE = """
import os, signal, time
from config import data, demo
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
def refuse(*args, **kwargs):
    raise PermissionError
os.rmdir = refuse
with demo.throwaway_site():
    held = open(data.folder() / "database", "w")
    print(data.folder(), flush=True)
    time.sleep(600)
"""


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"])
def test_nothing_is_left_after_a_signal_to_the_terminals_processes(tmp_path, ending):
    (scratch := tmp_path / "Zoë Łoś").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", HOLDING_A_FILE],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as demo:
        try:
            assert demo.stdout.readline()
            assert len([*scratch.glob("moothall-demo-*/database")]) == 1
            [keeper] = psutil.Process(demo.pid).children()
        finally:
            os.killpg(demo.pid, getattr(signal, ending))
        assert b"PermissionError" not in demo.stderr.read()
    until(lambda: has_ended(keeper))
    assert not [*scratch.iterdir()]


def test_a_file_that_is_still_open_is_waited_for(tmp_path, monkeypatch):
    (folder := tmp_path / "demo").mkdir()
    (folder / "database").touch()
    unlink, refusals = os.unlink, [PermissionError, PermissionError]

    def when_closed(*args, **kwargs):
        if refusals:
            raise refusals.pop()
        unlink(*args, **kwargs)

    monkeypatch.setattr(os, "unlink", when_closed)
    folder_keeper.remove(str(folder))
    assert not folder.exists()
