"""Each command, flag, target and setting that the manual names exists, and the reverse."""

import re
import shlex
import subprocess
from importlib.util import find_spec
from inspect import getsource

import pytest
from django.core.management import get_commands, load_command_class

from games import registry
from tests.benchmarks.load.__main__ import read_arguments
from tests.docs.pages import ROOT, blocks, spans, table, text

APPS = ("config", "games", "games.lti", "plainlang", "rigornomic", "validity")
PLACEHOLDERS = {"ID": "1", "%i": "8001"}
CODE = "\n".join([*spans(), *blocks()])


def invocations(program):
    found = re.findall(rf"(?:^|bin/|\| ){program} (\w.*)", CODE, re.MULTILINE)
    return sorted({tuple(shlex.split(each, comments=True)) for each in found})


def parser_of(command):
    return load_command_class(get_commands()[command], command).create_parser("moothall", command)


def flags_of(command):
    return set(re.findall(r"--[\w-]+", parser_of(command).format_usage()))


def parse(command, *arguments):
    given = [PLACEHOLDERS.get(each, each) for each in arguments]
    parser_of(command).parse_args(given)


def test_each_moothall_command_is_taken_by_its_parser():
    commands = [each for each in invocations("(?:moothall|manage)") if each != ("X",)]
    assert len(commands) > 15
    for command in commands:
        parse(*command)


def test_each_command_and_flag_is_documented():
    ours = {command for command, app in get_commands().items() if app in APPS}
    listed = {span.split()[1] for row in table("hosting", "Commands") for span in row[0]}
    assert ours <= listed
    flags = set().union(*map(flags_of, ours)) - flags_of("sendtestemail")
    assert flags <= set(re.findall(r"--[\w-]+", CODE))
    elsewhere = set(re.findall(r'"(--[\w-]+)"', getsource(read_arguments)))
    alone = {span.split()[0] for span in spans() if re.match(r"--[a-z]{2}", span)}
    assert alone - elsewhere <= flags


def test_each_make_target_exists_and_is_documented(monkeypatch):
    for passed_down_by_make_test in ("MAKEFLAGS", "ARGS"):
        monkeypatch.delenv(passed_down_by_make_test, raising=False)
    commands = invocations("make")
    makefile = (ROOT / "Makefile").read_text()
    assert {each[0] for each in commands} == set(re.search("PHONY: (.*)", makefile)[1].split())
    for command in commands:
        dry_run = subprocess.check_output(["make", "-n", *command], cwd=ROOT, text=True)
        for line in re.findall("bin/moothall (.*)", dry_run):
            parse(*line.split())


def test_each_module_and_benchmark_exists(monkeypatch):
    for module, *arguments in invocations("python -m"):
        assert find_spec(module)
        if module == "tests.benchmarks.load":
            monkeypatch.setattr("sys.argv", [module, *arguments])
            read_arguments()
    for name in set(re.findall(r"make bench ARGS=([a-z_]+)", CODE)):
        assert find_spec(f"tests.benchmarks.{name}")


@pytest.mark.parametrize("block", blocks("sh"))
def test_each_shell_block_is_shell(block):
    subprocess.run(["sh", "-n"], input=block, text=True, check=True)


def test_the_settings_are_those_that_the_code_reads():
    source = "".join(file.read_text() for file in (ROOT / "config").glob("*.py"))
    read = set(
        re.findall(r'\b(?:text|flag|number|folder|hosts|zone|environ\.get)\("([A-Z_]+)"', source)
    )
    assert {span for row in table("hosting", "Settings") for span in row[0]} == read
    named = set(re.findall(r"\b(?:MOOTHALL_[A-Z_]+|[A-Z]+_URL)\b", CODE))
    assert named - read == {"MOOTHALL_TEST_SERVICES"}


def test_the_referees_tasks_are_those_that_it_has():
    listed = re.findall(r"^\| `(\w+\.\w+)`", text("referee"), re.MULTILINE)
    assert set(listed) == set(registry.referee_tasks)
