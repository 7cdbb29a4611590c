"""Installing needs no compiler. These ask the package index, and install nothing."""

import os
import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.server import ROOT

LOCK = ROOT / "requirements.lock"
PINS = [Requirement(line) for line in LOCK.read_text("utf-8").splitlines()]
PYTHONS = ["3.11", "3.14"]
OLDEST_MACOS = "11.0"
PLATFORMS = [
    f"{processor}-{system}"
    for system in ("apple-darwin", "pc-windows-msvc", "manylinux_2_28")
    for processor in ("x86_64", "aarch64")
]


def resolve(platform, python, constraints, *options):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--no-header", "--no-annotate", "--constraint", constraints, *options]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--no-python-downloads"]  # uv would fetch each Python that it resolves for.
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    if "Failed to fetch" in done.stderr and not os.environ.get("CI"):
        pytest.skip("The package index cannot be reached")
    assert done.returncode == 0, done.stderr
    return dict(line.split("==") for line in done.stdout.splitlines())


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_only_wheels_are_chosen_with_the_lock_and_without(platform, python, tmp_path):
    pins = sorted((pin.name, Version(str(pin.specifier).lstrip("="))) for pin in PINS)
    wheels = resolve(platform, python, LOCK, "--only-binary", ":all:")
    assert {(name, Version(version)) for name, version in wheels.items()} <= set(pins)
    assert ("psycopg-binary" in wheels) == (platform != "aarch64-pc-windows-msvc")

    # Without the lock, pip takes the newest version even if it must compile it. Releases later
    # than the lock's newest are left out, so that the result does not change from day to day.
    newest = tmp_path / "newest.txt"
    newest.write_text("".join(f"{name}<={version}\n" for name, version in dict(pins).items()))
    assert resolve(platform, python, newest) == wheels


def test_the_lock_names_only_versions():
    assert not re.search(r"://|^-|@", LOCK.read_text("utf-8"), re.MULTILINE)
