"""Names for the array types, and a quick `unique`. Grids are indexed [y, x]; lists of cells hold (x, y)."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
# Any integer width: kernels choose theirs for speed, and say so where it matters.
Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]


def distinct(values: Ints, axis: int | None = None) -> Ints:
    """`np.unique`. Unless that is asked for counts too it imports `numpy.ma`, which takes 20 ms."""
    return np.unique(values, axis=axis, return_counts=True)[0]
