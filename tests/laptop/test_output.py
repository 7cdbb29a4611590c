"""Commands whose output is redirected, on a system whose encoding is not UTF-8."""

import io
import subprocess
import sys

import segno

from tests import migrated
from tests.server import ROOT, Server


def run(server, *arguments, **options):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.Popen(command, cwd=ROOT, env=server.env, encoding="utf-8", **options)


def test_the_qr_code_is_printed_whole(tmp_path):
    address = "http://192.0.2.7:8000"
    server = Server(tmp_path, PYTHONIOENCODING="cp1252", MOOTHALL_URL=address)
    migrated.copy_to(tmp_path / "moothall.sqlite3")
    segno.make_qr(address).terminal(code := io.StringIO(), compact=True)
    with run(server, "serve", "--lan", stdout=subprocess.PIPE) as process:
        try:
            assert address in process.stdout.readline()
            assert process.stdout.read(len(code.getvalue())) == code.getvalue()
            assert "first instructor" in process.stdout.readline()
        finally:
            process.kill()
    with run(server, "backup", tmp_path / "Łódź.zip", stdout=subprocess.PIPE) as backup:
        assert "Łódź.zip" in backup.stdout.read()
    assert backup.returncode == 0


def test_an_error_keeps_its_letters(tmp_path):
    server = Server(tmp_path, PYTHONIOENCODING="cp1252")
    with run(server, "import_rules", "--preview", "规则.md", stderr=subprocess.PIPE) as process:
        assert "规则.md" in process.stderr.read()
