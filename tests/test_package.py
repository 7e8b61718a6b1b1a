"""The wheel holds the app, and the manual's examples run."""

import os
import re
import shlex
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    program = """
import isocore
from isocore.io.assets import APP
assert (APP.parent / "pages" / "overview.py").exists() and (APP.parent / ".streamlit" / "config.toml").exists()
assert isocore.align("demo/en", "demo/es", lexicon="demo/en-es").p_at_1 > 0.4
print(APP)
"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    assert ran.stdout.decode().startswith(str(site))


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_manuals_links_and_examples(page, tmp_path):
    """Every Python block runs, and so does every command that names only demo data."""
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", re.sub("`.*?`", "", text)):
        assert (page.parent / link).exists(), link
    if blocks := re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)
    for command in re.findall(r"^isocore (\w+ demo/.*)", text, re.MULTILINE):
        subprocess.run(
            [sys.executable, "-m", "isocore", *shlex.split(command, comments=True)], cwd=tmp_path, check=True
        )
