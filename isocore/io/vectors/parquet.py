"""A Parquet table: a column of words, and a column of lists or one for each dimension."""

from typing import Any

import numpy as np

from isocore.core.arrays import Matrix
from isocore.io.streams import Stream
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.layout import Layout

_BATCH_ROWS = 2_000


def read(stream: Stream, rows: Collector) -> None:
    import pyarrow as pa
    from pyarrow import parquet, types

    def is_list(kind: Any) -> bool:
        return hasattr(kind, "value_field") and (
            types.is_floating(kind.value_type) or types.is_integer(kind.value_type)
        )

    try:
        file = parquet.ParquetFile(stream.data)
        titles, kinds = file.schema_arrow.names, file.schema_arrow.types
        lists = [column for column, kind in enumerate(kinds) if is_list(kind)]
        if len(lists) > 1:
            raise stream.fault(
                f"several columns hold vectors: {', '.join(titles[column] for column in lists)}. Keep one."
            )
        numeric = [is_list(kind) or types.is_floating(kind) or types.is_integer(kind) for kind in kinds]
        beside = [column for column, is_number in enumerate(numeric) if is_number and lists and column not in lists]
        layout = Layout.of(titles, numeric, beside)
        if not layout.numbers:
            raise stream.fault(f"no column holds numbers. It has: {', '.join(titles[:8])}.")
        rows.notes += layout.notes
        rows.unnamed = layout.word is None
        for unread in file.iter_batches(_BATCH_ROWS):
            while (count := min(rows.missing, len(unread))) > 0:
                batch, unread = unread[:count], unread[count:]
                matrix = _matrix(stream, [batch[column] for column in layout.numbers], bool(lists))
                if not rows.seen:
                    rows.expect(dimension := matrix.shape[1], file.metadata.num_rows)
                if matrix.shape[1] != dimension:
                    raise stream.fault("its vectors differ in length.")
                names = range(rows.seen, rows.seen + count) if layout.word is None else batch[layout.word].to_pylist()
                rows.add(["" if name is None else str(name) for name in names], matrix)
            if not rows.missing:
                return
    except pa.ArrowException:
        raise stream.fault("the Parquet file is damaged. The download may be cut short.") from None


def _matrix(stream: Stream, columns: list[Any], listed: bool) -> Matrix:
    if not listed:
        return np.column_stack([column.to_numpy(zero_copy_only=False) for column in columns]).astype(float)
    if columns[0].null_count or len(set(columns[0].value_lengths().to_pylist())) > 1:
        raise stream.fault("its vectors differ in length, or some are missing.")
    return columns[0].flatten().to_numpy(zero_copy_only=False).reshape(len(columns[0]), -1).astype(float)
