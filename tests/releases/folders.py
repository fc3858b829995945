"""The data folders that earlier releases wrote."""

import json
import subprocess
import sys
import zipfile

from config.bench.processes import PACKAGES, clean_environment
from tests.releases.write import STORED


def stored_for(database):
    return sorted(path.name for path in STORED.glob(f"*-{database}.zip"))


def unpack(name, folder):
    with zipfile.ZipFile(STORED / name) as stored:
        stored.extractall(folder)


def check_every_table(folder, **settings):
    command = [sys.executable, "-m", "tests.releases.reopen", folder]
    result = subprocess.run(
        command, cwd=PACKAGES, env=clean_environment(**settings), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    outcomes = dict(line.split(": ") for line in result.stdout.splitlines())
    assert list(outcomes) == [table["name"] for table in json.loads((folder / "tables.json").read_text())]
    assert {outcome for name, outcome in outcomes.items() if name.startswith("round of")} == {"undone"}
