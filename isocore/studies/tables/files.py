"""The files of a study's folder: its spec, and its table as Parquet and as CSV."""

import json
import tomllib
from pathlib import Path
from typing import Any

from isocore.core.arrays import DataFrame
from isocore.core.provenance import Provenance
from isocore.core.series import AXES
from isocore.io.atomic import aside
from isocore.io.tables import to_csv
from isocore.studies.engine.study import Row

SPEC_FILE = "spec.toml"
TABLE_FILE = "table.parquet"
CSV_FILE = "table.csv"
_PROVENANCE = b"provenance"
_WHOLE_NUMBERS = (*AXES, "seed_pairs", "seed", "count")


def write_table(rows: list[Row], folder: Path, provenance: Provenance) -> None:
    import pandas as pd
    import pyarrow as pa
    from pyarrow import parquet

    table = pd.DataFrame(rows)
    table = table.astype({column: "float64" for column in ("value", "low", "high") if column in table})
    table = table.astype({column: "Int64" for column in _WHOLE_NUMBERS if column in table})
    with aside(folder / TABLE_FILE) as draft:
        stored = pa.Table.from_pandas(table, preserve_index=False)
        about = stored.schema.metadata | {_PROVENANCE: json.dumps(provenance)}
        parquet.write_table(stored.replace_schema_metadata(about), draft)
    with aside(folder / CSV_FILE) as draft:
        draft.write_bytes(as_csv(table))


def as_csv(table: DataFrame) -> bytes:
    return to_csv(list(table), table.astype(object).where(table.notna(), None).to_numpy().tolist())


def stored_spec(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / SPEC_FILE).read_text(encoding="utf-8"))


def stored_provenance(folder: Path) -> Provenance | None:
    from pyarrow import parquet

    return json.loads((parquet.read_schema(folder / TABLE_FILE).metadata or {}).get(_PROVENANCE, "null"))
