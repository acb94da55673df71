import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

# Games are made while tests are collected, so this cannot wait for a fixture.
HOME = tempfile.TemporaryDirectory()
os.environ["RACEBOARD_HOME"] = HOME.name


@pytest.fixture
def program():
    """Runs the `raceboard` program, and gives each line of JSON or the one document that it prints."""

    def run(*arguments, requests=()):
        path = os.environ.get("RACEBOARD", ROOT / "target/debug/raceboard")
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        printed = subprocess.run(
            [path, *map(str, arguments)], input=lines, capture_output=True, text=True, check=True
        ).stdout
        return [json.loads(line) for line in printed.splitlines()] if requests else json.loads(printed)

    return run
