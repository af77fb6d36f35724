"""A rectangle of live, dead and don't-care cells, which says nothing about its surroundings."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifesearch.core.arguments import checked, whole
from lifesearch.core.arrays import Ints, numbers_in
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError, InputTypeError
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import Transform

LIVE, DEAD, DONT_CARE = 1, 0, -1
# In Life, a finite pattern is a Garden of Eden exactly if its rectangle, with so many dead cells around it,
# is an orphan (Salo and Törmä, arXiv 1912.00692). Other rules may need more.
EDEN_PADDING = 4
_STATES = "a patch is a 2-D grid of 1 (live), 0 (dead) and -1 (don't care)"


class Patch:
    """An immutable [y, x] grid of 1 (live), 0 (dead) and -1 (don't care) whose top left lies at (x, y)."""

    def __init__(self, states: ArrayLike, x: int = 0, y: int = 0) -> None:
        if isinstance(states, Pattern):
            raise InputTypeError(f"{_STATES}: for a Pattern, use Patch.from_pattern")
        array = numbers_in(states, _STATES)
        if array.ndim != 2:
            raise InputError(f"{_STATES}, and this has the shape {array.shape}")
        if array.dtype != bool and len(
            odd := array[(array != LIVE) & (array != DEAD) & (array != DONT_CARE)]
        ):
            raise InputError(f"{_STATES}, and this holds {odd[0]}")
        self._states = np.array(array, np.int8, order="C")
        self._states.flags.writeable = False
        self._box = Box(whole(x, "x"), whole(y, "y"), self._states.shape[1], self._states.shape[0])

    @classmethod
    @checked
    def from_pattern(cls, pattern: Pattern, box: Box | None = None) -> "Patch":
        """Every cell of `box` (default: the pattern's own), live or dead as in the pattern."""
        box = box or pattern.box
        return cls(pattern.grid(box), box.x, box.y)

    @property
    def states(self) -> Ints:
        return self._states

    @property
    def box(self) -> Box:
        return self._box

    @property
    def live(self) -> Pattern:
        return Pattern.from_grid(self._states == LIVE, self._box.x, self._box.y)

    @property
    def population(self) -> int:
        return int((self._states == LIVE).sum())

    @property
    def defined(self) -> int:
        """How many cells are live or dead."""
        return int((self._states != DONT_CARE).sum())

    @checked
    def matches(self, pattern: Pattern) -> bool:
        """Whether the pattern agrees with every defined cell."""
        return bool(((pattern.grid(self._box) == self._states) | (self._states == DONT_CARE)).all())

    def trimmed(self) -> "Patch":
        """Without the outer rows and columns that define nothing."""
        x, y, width, height = Pattern.from_grid(self._states != DONT_CARE).box
        return Patch(self._states[y : y + height, x : x + width], self._box.x + x, self._box.y + y)

    def transformed(self, transform: Transform) -> "Patch":
        """Turned or reflected, with the same top left. A hexagonal turn pads with don't-care cells."""
        cells = np.argwhere(np.ones_like(self._states))[:, ::-1]
        moved = transform.apply(cells)
        moved -= moved.min(axis=0)
        states = np.full(moved.max(axis=0)[::-1] + 1, DONT_CARE)
        states[moved[:, 1], moved[:, 0]] = self._states.ravel()
        return Patch(states, self._box.x, self._box.y)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Ints:
        """`np.asarray(patch)` is its states."""
        return np.array(self._states, dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Patch)
            and self._box == other._box
            and np.array_equal(self._states, other._states)
        )

    def __hash__(self) -> int:
        return hash((self._box, self._states.tobytes()))

    def __reduce__(self) -> tuple[type["Patch"], tuple[Ints, int, int]]:
        return Patch, (self._states, self._box.x, self._box.y)

    def __repr__(self) -> str:
        x, y, width, height = self._box
        return f"<Patch of {self.defined} cells, {self.population} live, {width}x{height} at ({x}, {y})>"
