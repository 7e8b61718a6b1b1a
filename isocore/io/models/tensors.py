"""The matrices of a safetensors file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.errors import InputError
from isocore.core.limits import MAX_DIMENSIONS, MAX_MATRIX_BYTES
from isocore.io import formats
from isocore.io.streams import open_stream

_FLOATS = ("F64", "F32", "F16", "BF16")


class Tensors:
    def __init__(self, name: str, file: Any) -> None:
        self._name, self._file = name, file
        slices = {key: file.get_slice(key) for key in file.keys()}  # noqa: SIM118 (it is no dict)
        self.shapes: dict[str, list[int]] = {
            key: tensor.get_shape() for key, tensor in slices.items() if len(tensor.get_shape()) == 2
        }

    def vector(self, key: str) -> np.ndarray | None:
        """Return the tensor of this name, if there is one and it is no matrix."""
        return self._file.get_tensor(key) if key in set(self._file.keys()) - set(self.shapes) else None

    def rows(self, key: str, rows: Rows) -> Matrix:
        """Return rows of one matrix as float32. Nothing past the last of them is read."""
        tensor, width = self._file.get_slice(key), self.shapes[key][1]
        if tensor.get_dtype() not in _FLOATS:
            raise InputError(
                f"{self._name}: {key} is quantised ({tensor.get_dtype()}). Take the model in 16 or 32 bits."
            )
        if width > MAX_DIMENSIONS or (int(rows.max()) + 1) * width * 4 > MAX_MATRIX_BYTES:
            raise InputError(
                f"{self._name}: {key} is past the limit of {MAX_DIMENSIONS:,} dimensions or "
                f"{MAX_MATRIX_BYTES >> 30} GB. Lower `max_words`."
            )
        return tensor[: int(rows.max()) + 1][rows].astype(np.float32, copy=False)


@contextmanager
def open_tensors(path: Path) -> Iterator[Tensors]:
    import ml_dtypes  # noqa: F401  (it gives NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    with open_stream(path) as stream:
        formats.recognise(stream, [formats.SAFETENSORS], "safetensors were expected.")
    try:
        with safe_open(path, "numpy") as file:
            yield Tensors(path.name, file)
    except SafetensorError:
        raise InputError(f"{path.name}: the file is damaged, or packed. The download may be cut short.") from None
