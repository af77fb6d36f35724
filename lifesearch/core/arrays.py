"""Array types, and small helpers for arrays. Grids are indexed [y, x]; lists of cells hold (x, y)."""

import reprlib
from contextlib import suppress
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lifesearch.core.errors import InputError, InputTypeError

Bools: TypeAlias = NDArray[np.bool_]
# Any integer width: kernels choose theirs for speed, and say so where it matters.
Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]


def numbers_in(values: Any, wanted: str) -> Ints:
    """An array of the values as they are, with none rounded or wrapped. `wanted` starts a refusal."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{wanted}, and these rows differ in length") from None
    if array.dtype.kind == "U" and array.ndim == 2:
        # Rows from csv.reader hold their numbers as text.
        with suppress(ValueError, OverflowError):
            array = array.astype(np.int64)
    if array.dtype.kind not in "biuf":
        for each in array.ravel().tolist():
            if not isinstance(each, Real | np.bool_):
                raise InputTypeError(f"{wanted}, and {reprlib.repr(each)} is not a number")
    return array


def distinct(values: Ints, axis: int | None = None) -> Ints:
    """`np.unique`. Unless that is asked for counts too it imports `numpy.ma`, which takes 20 ms."""
    return np.unique(values, axis=axis, return_counts=True)[0]
