"""The wheel holds the app, and the manual's examples run."""

import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from collections import Counter

import pytest

from isocore.cli.main import cli
from tests.support import ROOT, chromium_path

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DEMO_COMMANDS = {own for page in MANUAL for own in re.findall(r"(?m)^isocore (\w+ demo/.*)", page.read_text("utf-8"))}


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
def test_the_manuals_links_and_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", re.sub("`.*?`", "", text)):
        assert (page.parent / link).exists(), link
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})


@pytest.mark.parametrize("command", sorted(DEMO_COMMANDS))
def test_the_manuals_commands_run_on_fewer_words_or_epochs(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    less = "--epochs 1 --dim 10" if command.startswith("train") else "--max-words 1200"
    cli([*shlex.split(command, comments=True), *less.split()], standalone_mode=False)
    assert capsys.readouterr().out


def test_the_notebook(tmp_path, monkeypatch, model):
    for name in ("distilbert/distilgpt2", "sentence-transformers/all-MiniLM-L6-v2"):
        model(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER_PATH", chromium_path())
    cells, names = json.loads((ROOT / "docs/models.ipynb").read_text(encoding="utf-8"))["cells"], {}
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names)
    assert names["verdict"].pairs[0].verdict == "aligns"
    assert names["by_layer"].to_frame()["cka"].idxmax() == 0
    assert "gay" in names["moved"].to_frame()["word"][:30].tolist()
    assert "McNemar" in (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert (tmp_path / "rsim.pdf").read_bytes().startswith(b"%PDF")


def test_no_folder_has_too_many_modules_and_no_two_classes_share_a_name():
    sources = list((ROOT / "isocore").rglob("[!_]*.py"))
    assert max(Counter(source.parent for source in sources).values()) <= 16
    texts = (source.read_text(encoding="utf-8") for source in sources)
    classes = Counter(name for text in texts for name in re.findall(r"^class (\w+)", text, re.MULTILINE))
    assert not [name for name, count in classes.items() if count > 1]
