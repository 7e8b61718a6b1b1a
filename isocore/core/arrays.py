"""Names for the kinds of array that are passed around."""

from typing import Any, TypeAlias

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
