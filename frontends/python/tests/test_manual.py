import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
PAGES = [PACKAGE.parents[1] / "docs/python.md", PACKAGE / "README.md"]
EXAMPLES = [
    example for page in PAGES for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]
assert len(EXAMPLES) >= 8


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_each_example_runs(number, tmp_path):
    (tmp_path / "example.py").write_text(EXAMPLES[number], "utf-8")
    run = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert run.stdout
