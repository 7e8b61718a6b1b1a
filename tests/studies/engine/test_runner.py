import os
import shutil
import subprocess
import sys

import pytest
import tomli_w

import isocore
from isocore import InputError
from isocore.core.provenance import code_digest
from isocore.studies import STUDIES, check_spec
from isocore.studies.engine.study import Inputs
from isocore.studies.tables.files import stored_provenance
from isocore.workspace import cache, packing
from tests.studies.support import SPEC, curve
from tests.support import write_corpus


def test_a_study_resumes_and_recomputes_only_what_changed(run, tmp_path):
    spec = SPEC | {"study": "training-duration", "snapshots": ["2k", "20k", "9M"], "vary": "source"}
    first = run(spec)
    table = first.table
    assert curve(first, "rsim") == sorted(curve(first, "rsim"))
    assert curve(first, "loss") == sorted(curve(first, "loss"), reverse=True)
    assert set(table["target"]) == {"target"}

    max((tmp_path / "out" / "cells").iterdir(), key=lambda cell: cell.stat().st_size).unlink()
    second = run(spec)
    assert [cell.done_before for cell in second.cells].count(False) == 1
    assert second.table.equals(table)

    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    assert all(cell.done_before for cell in isocore.study(spec, out=moved / "out", data=moved, dry_run=True).cells)
    with pytest.raises(InputError, match="too few for a sample"):
        isocore.study(
            SPEC | {"study": "corpus-size", "sizes": ["1M"], "seeds": [0]},
            out=moved / "out",
            data=moved,
            overwrite=True,
            workers=1,
        )
    assert (moved / "out" / "table.parquet").exists()  # it was refused before anything was written over

    with pytest.raises(InputError, match="another spec"):
        run(spec | {"seeds": [0]})
    cells = run(spec | {"seeds": [0]}, overwrite=True).cells
    assert all(cell.done_before for cell in cells if cell.label.startswith("Train"))
    write_corpus(tmp_path / "b.txt", prefix="b", seed=2)
    assert [cell.done_before for cell in run(spec, dry_run=True, overwrite=True).cells].count(True) == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"study": "corpus-sise"}, 'Did you mean "corpus-size"'),
        ({"format": 2}, "Upgrade isocore"),
        ({"sizes": ["lots"]}, "not a count"),
        ({"size": ["1k"]}, 'no setting "size"'),
        ({"snapshots": ["1k"]}, "exactly one of"),
        ({"target": {"corpus": "c.txt"}}, r"c\.txt: not found"),
        ({"sizes": ["1M"]}, "b.txt has about 40,000 tokens, too few"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(run, changes, message):
    with pytest.raises(InputError, match=message):
        run(SPEC | {"study": "corpus-size", "sizes": ["2k"], "seeds": [0]} | changes)


def test_changed_code_reuses_neither_cells_nor_spaces(run, monkeypatch, workspace):
    spec = SPEC | {"study": "training-duration", "snapshots": ["2k"], "seeds": [0]}
    first = run(spec)
    assert stored_provenance(first.folder) == first.provenance
    assert first.provenance["code"] == code_digest()
    assert {own["name"] for own in first.provenance["inputs"]} == {"a.txt", "b.txt", "pairs"}

    def plan():
        checked = check_spec(spec)
        return STUDIES[checked.study].plan(checked, Inputs(first.folder.parent, workspace, "utf-8"))[0]

    trained = {cell.arguments[0].key for cell in plan()}
    monkeypatch.setattr(packing, "code_digest", lambda: "changed")
    assert not any(cell.done_before for cell in run(spec, dry_run=True).cells)
    assert not trained & {cell.arguments[0].key for cell in plan()}


def test_a_refused_study_ends_its_workers_without_a_traceback(run, tmp_path):
    """The first cell to fail leaves many waiting, and one that would train for hours."""
    endless = {"corpus": "a.txt", "settings": {"epochs": 10_000}}
    spec = SPEC | {"study": "corpus-size", "sizes": ["900M"], "seeds": list(range(9)), "source": endless}
    (tmp_path / "spec.toml").write_text(tomli_w.dumps(spec), encoding="utf-8")
    command = [sys.executable, "-m", "isocore", "study", "spec.toml", "--out", "out", "--workers", "2"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == 2
    (message,) = ended.stderr.splitlines()
    assert "too few for a sample" in message


def test_the_training_cache_drops_the_runs_that_were_unused_for_longest(run, workspace, monkeypatch):
    spec, folder = SPEC | {"study": "training-duration", "snapshots": ["2k"]}, workspace.root / "cache" / "training"
    run(spec)
    for trained in folder.glob("*/"):
        os.utime(trained, (0, 0))
    assert len(list(folder.glob("*/"))) == 3
    monkeypatch.setattr(cache, "MAX_TRAINING_BYTES", 0)
    table = run(spec | {"seeds": [0]}, "second").table
    assert len(list(folder.glob("*/"))) == 2  # the source and the first seed, which have just been used
    assert run(spec, "third").table.query("seed == 0").equals(table)
