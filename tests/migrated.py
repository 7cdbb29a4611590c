"""An empty SQLite database, migrated once for all the tests and servers that need one."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
KEPT = ROOT / ".pytest_cache" / "migrated"
SOURCES = ("requirements.lock", "[!.]*/migrations/*.py", "[!.]*/*/migrations/*.py")


def copy_to(path):
    sources = sorted(file for pattern in SOURCES for file in ROOT.glob(pattern))
    kept = KEPT / hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    if not kept.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=KEPT) as data:
            settings = {"DJANGO_SETTINGS_MODULE": "config.settings", "MOOTHALL_DATA": data}
            env = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
            command = [sys.executable, "manage.py", "migrate", "--skip-checks", "--verbosity=0"]
            subprocess.run(command, cwd=ROOT, env=env | settings, check=True)
            Path(data, "moothall.sqlite3").replace(kept)
    shutil.copyfile(kept, path)
