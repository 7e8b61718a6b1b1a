"""Ship a study that was run from its spec in assets/studies: its table, and the few spaces listed below.

isocore study assets/studies/NAME/spec.toml --data DATA --out OUT/NAME
python scripts/record_study.py OUT/NAME
"""

import shutil
import sys
from functools import partial
from pathlib import Path

from isocore.io.assets import ASSETS
from isocore.io.atomic import write_json
from isocore.studies.tables.files import TABLE_FILE, stored_spec
from isocore.workspace import entries
from isocore.workspace.items import FORMAT, write_item
from isocore.workspace.snapshots import snapshot_folder, snapshots_in

WORDS = 4_000
SHIPPED = {
    "es-duration": ("source", "target-seed0"),
    "es-size": ("source", "target-seed0-sample500k", "target-seed0"),
    "algorithms": tuple(
        f"{name}-{half}" for name in ("Hyperwords-SGNS", "Hyperwords-SVD", "CBOW", "GloVe", "fastText") for half in "ab"
    ),
}
"""By study, the labels of the runs whose snapshots are shipped."""


def record(run: Path) -> None:
    folder = ASSETS / "studies" / run.name
    if stored_spec(run) != stored_spec(folder):
        sys.exit(f"{run} was not run from the spec in {folder}.")
    shutil.copyfile(run / TABLE_FILE, folder / TABLE_FILE)
    command = f"isocore study assets/studies/{run.name}/spec.toml --data DATA --name {run.name}"
    about = {"name": f"recorded/{run.name}", "title": stored_spec(run)["title"], "command": command}
    write_json(folder / "entry.json", {"format": FORMAT, **about})
    shutil.rmtree(spaces := snapshot_folder(folder).path, ignore_errors=True)
    for item in snapshots_in(run):
        if item.details["label"] in SHIPPED.get(run.name, ()):
            space = entries.open_space(item).head(WORDS)
            note = f"Recorded: the first {len(space):,} of its {item.details['words']:,} words are shipped."
            details = item.details | {"words": len(space), "notes": [note], "licence": "CC0"}
            write_item(spaces / item.name, item.name, details, partial(entries.write_space, space, compact=True))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        record(Path(argument))
