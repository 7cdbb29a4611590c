"""Installs the programs that the tests run, where it can, and says which are missing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.services import find_program

BROWSER = "chromium-headless-shell"
PACKAGES = {
    "postgresql": ["postgres"],
    "pgbouncer": ["pgbouncer"],
    "redis-server": ["redis-server"],
    "nginx": ["nginx"],
    "webkit2gtk-driver": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
    BROWSER: [BROWSER, "chromium", "chromium-browser", "google-chrome"],
}
# The tests that measure a page's layout need the fonts that its style sheet falls back on.
FONTS = {
    "fonts-noto-core": Path("/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf"),
    "fonts-dejavu-core": Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"),
}
POLICY = Path("/usr/sbin/policy-rc.d")


def missing():
    return [name for name, programs in PACKAGES.items() if not any(map(find_program, programs))]


@contextmanager
def starting_no_service():
    """Debian starts what it installs, unless this script says no. An existing policy stands."""
    if POLICY.exists():
        yield
        return
    POLICY.write_text("#!/bin/sh\nexit 101\n")
    POLICY.chmod(0o755)
    try:
        yield
    finally:
        POLICY.unlink()


def install(packages):
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    # Some systems have no such package, and one unknown name would fail the whole call.
    known = subprocess.run(["apt-cache", "show", BROWSER], capture_output=True, check=False)
    wanted = [name for name in packages if name != BROWSER or known.returncode == 0]
    with starting_no_service():
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *wanted],
            env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
            check=False,
        )


def main():
    wanted = [*missing(), *(name for name, file in FONTS.items() if not file.exists())]
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        install(wanted)
    absent = missing()
    playwright = [sys.executable, "-m", "playwright", "install", "chromium"]
    if BROWSER in absent and subprocess.run(playwright, check=False).returncode == 0:
        absent.remove(BROWSER)
    if absent and os.environ.get("CI"):
        sys.exit(f"Not installed: {', '.join(absent)}.")
    if absent:
        print(f"Not installed: {', '.join(absent)}. The tests that need them will be left out.")


if __name__ == "__main__":
    main()
