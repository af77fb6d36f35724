"""What a search for orphans has done and found, and its form in a checkpoint."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden.space import Layout, Method, Space


@dataclass
class Tally:
    """How many of a method's tasks are done, and how many candidates or runs they came to."""

    done: int = 0
    covered: int = 0


class Ledger:
    """`shares` holds the planned methods, each with the layout in which the checkpoint's run began it."""

    def __init__(
        self, planned: Mapping[Method, float], state: Mapping[str, Any], note: Callable[[str], None]
    ) -> None:
        self.shares: dict[Method, float] = {}
        self.tallies: dict[Method, Tally] = {}
        for fresh, share in planned.items():
            method, tally = _resumed(fresh, state, note)
            self.shares[method], self.tallies[method] = share, tally
        self._rows: list[tuple[int, int, str]] = list(state.get("found", ()))

    def orphans(self) -> list[Patch]:
        return [
            Patch(np.array([list(map(int, row)) for row in rows.split()]), x, y) for x, y, rows in self._rows
        ]

    def add(self, orphan: Patch) -> None:
        rows = " ".join("".join(map(str, row)) for row in orphan.states.tolist())
        self._rows.append((orphan.box.x, orphan.box.y, rows))

    def has_covered(self, sweep: Method) -> bool:
        """Whether the sweep is over. It is an error for one to end with any candidate left out."""
        tally, total = self.tallies[sweep], 1 << sweep.space.bits
        if tally.done < (sweep.tasks or 0) and tally.covered <= total:
            return False
        if (tally.done, tally.covered) != (sweep.tasks, total):
            raise CheckError(
                f"the {sweep.name} came to {tally.covered:,} of {total:,} candidates, so it proves nothing; "
                "if this run was resumed, remove its checkpoint"
            )
        return True

    def state(self) -> dict[str, object]:
        return {
            "methods": {key_of(each): (tally.done, tally.covered) for each, tally in self.tallies.items()},
            "layouts": {key_of(each): each.layout for each, tally in self.tallies.items() if tally.done},
            "found": self._rows,
        }


def key_of(method: Method) -> str:
    return f"{method.name} {method.space}{method.space.rule.topology}"


def work_in(state: Mapping[str, Any]) -> int:
    """A number that grows as a run goes on."""
    return sum(covered for _, covered in state["methods"].values()) + len(state["found"])


def _resumed(method: Method, state: Mapping[str, Any], note: Callable[[str], None]) -> tuple[Method, Tally]:
    tally = Tally(*state.get("methods", {}).get(key_of(method), ()))
    if not (tally.done and method.tasks):
        return method, tally
    layout = state["layouts"][key_of(method)] if "layouts" in state else _layout_in_version_1(method)
    resumed = method.laid_out(layout)
    if all(resumed.layout.get(name) == value for name, value in layout.items()):
        return resumed, tally
    note(f"the checkpoint's {key_of(method)} took other candidates than this one does, so it starts again")
    return method, Tally()


def _layout_in_version_1(sweep: Method) -> Layout:
    """Version 1 stored no layout, so this must go on giving the one that it used."""
    space = sweep.space
    area, grid = space.box.area, space.rule.topology
    if sweep.name == "join":
        return {"start_bits": min(area - 3 * min(space.width, space.height), 7)}
    turns_about_a_cell = space.width % 2 and space.symmetry in (Symmetry.C4, Symmetry.D8)
    block_bits = 10 if area > 200 or not grid.is_plane else 12 if turns_about_a_cell else 18
    return {
        "block_bits": min(space.bits, block_bits),
        "blocks": 16 if space.bits >= 43 and area <= 100 else 1,
        "places": [_middle(space)],
    }


def _middle(space: Space) -> list[int]:
    grid = space.rule.topology
    slack = (grid.width - space.width, grid.height - space.height) if grid.has_walls else (0, 0)
    return [max(each, 0) // 2 for each in slack]
