import json
import os
import subprocess
import sys

from django.core.management import call_command

from tests.server import ROOT


def test_the_front_page_names_the_three_games(stranger):
    page = stranger.get("home").text
    assert all(name in page for name in ("VALIDITY", "PLAIN LANGUAGE", "Rigornomic"))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_referee_needs_no_data_and_goes_on_after_a_bad_question(tmp_path):
    question = json.dumps({"task": "validity.check", "proof": "1 (1) P A"}).encode()
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "referee"],
        input=b"\n".join([b"\xef\xbb\xbf" + question, b"{\xff", b"[]", b'{"task": "x"}', question]),
        env={**os.environ, "MOOTHALL_DATA": str(tmp_path / "data")},
        capture_output=True,
        check=True,
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert ["error" in answer for answer in answers] == [False, True, True, True, False]
    assert not (tmp_path / "data").exists()
