"""Names for the kinds of array that are passed around, and the joining of records that are made of them."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.floating[Any]]
"""Two dimensions; usually one row for each word."""

Values: TypeAlias = NDArray[np.floating[Any]]
"""One dimension."""

Rows: TypeAlias = NDArray[np.integer[Any]]
"""Row numbers of a matrix."""

DataFrame: TypeAlias = Any
"""That of pandas, which is loaded only where a table is made."""

Record = TypeVar("Record", bound=Any)


def concatenated(parts: Sequence[Record]) -> Record:
    """Join dataclasses whose fields are all arrays, field by field."""
    return type(parts[0])(
        *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(parts[0]))
    )
