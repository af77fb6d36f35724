"""What a pattern file holds."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lifesearch.core.arguments import checked
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.topology import Topology


@dataclass(frozen=True)
class Document:
    """Live cells, the rectangle that they were given in, and what was said of them.

    When read, (0, 0) is the rectangle's top left or, on a walled grid, the grid's.
    """

    cells: Pattern | Quadtree
    box: Box
    rule: Rule = LIFE
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    # Where (0, 0) lies in Golly's coordinates, if that is known.
    position: tuple[int, int] | None = None
    generation: int = 0
    # The cells that count when this is taken as a patch. None: the whole rectangle.
    defined: Pattern | None = None
    # Whether the other cells are unknown, rather than dead, however it is taken.
    is_patch: bool = False
    # The argument that a command read it from, for messages.
    source: str = field(default="", compare=False)
    # Whether a cell in LifeHistory's state 6, which is dead here but kills in Golly, is next to a live one.
    touches_boundary: bool = field(default=False, compare=False, repr=False)

    @classmethod
    @checked
    def of(cls, shape: Pattern | Patch | Quadtree, rule: Rule | str = LIFE) -> "Document":
        if not isinstance(shape, Patch):
            return cls(shape, shape.box, Rule.parse(rule))
        box = shape.box
        defined = None
        if shape.defined < box.area:
            defined = Pattern.from_grid(shape.states != DONT_CARE, box.x, box.y)
        return cls(shape.live, box, Rule.parse(rule), defined=defined, is_patch=defined is not None)

    @cached_property
    def pattern(self) -> Pattern:
        """The live cells, listed. A macrocell file may hold too many for that."""
        return self.cells if isinstance(self.cells, Pattern) else self.cells.to_pattern()

    @property
    def origin(self) -> tuple[int, int]:
        """Where (0, 0) lies in Golly's coordinates."""
        return self.position or grid_corner(self.rule.topology)

    def as_pattern(self) -> Pattern:
        self.require_whole()
        return self.pattern

    def require_whole(self) -> None:
        if self.is_patch:
            raise InputError("the pattern has don't-care cells (?), which mean something only with --patch")

    def require_runnable(self) -> None:
        if self.touches_boundary:
            raise InputError(
                "a boundary cell (F, state 6) touches a live cell, which only Golly would kill: "
                "to run it with such cells dead, convert it with `run --generations 0`"
            )

    def as_patch(self) -> Patch:
        states = self.pattern.grid(self.box).astype(np.int8)
        if self.defined is not None:
            states[~self.defined.grid(self.box)] = DONT_CARE
        return Patch(states, self.box.x, self.box.y)

    def as_mask(self, target: "Document") -> Patch:
        """As a patch in the target's coordinates: at its own position if it has one, or else centred."""
        (x, y, width, height), states = target.box, self.as_patch().states
        if self.position is None:
            return Patch(states, x + (width - self.box.width) // 2, y + (height - self.box.height) // 2)
        left, top = target.origin
        return Patch(states, self.position[0] + self.box.x - left, self.position[1] + self.box.y - top)

    def coarse(self, side: int) -> tuple[Pattern, int]:
        """For a picture: the occupied blocks, `side` to 2 * `side` across at most, and a block's width."""
        box = self.cells.box
        levels = max((max(box.width, box.height) // side).bit_length() - 1, 0)
        if isinstance(self.cells, Pattern):
            return Pattern(self.cells.at_origin().cells >> levels), 1 << levels
        return self.cells.blocks(levels), 1 << levels

    def near_origin(self) -> "Document":
        """With the rectangle at 0 along each unbounded axis, where a ship may have flown past 64 bits."""
        grid = self.rule.topology
        dx, dy = 0 if grid.width else -self.box.x, 0 if grid.height else -self.box.y
        return self.shifted(dx, dy) if dx or dy else self

    @checked
    def shifted(self, dx: int, dy: int) -> "Document":
        """With other coordinates for the same place in Golly."""
        x, y = self.origin
        return replace(
            self,
            cells=self.cells.shifted(dx, dy),
            box=self.box._replace(x=self.box.x + dx, y=self.box.y + dy),
            defined=self.defined and self.defined.shifted(dx, dy),
            position=(x - dx, y - dy),
        )


def grid_corner(topology: Topology) -> tuple[int, int]:
    """Golly centres a bounded grid on its origin, where ours start there."""
    return -(topology.width // 2), -(topology.height // 2)
