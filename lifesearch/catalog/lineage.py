"""An entry's known ancestors and descendants."""

from collections.abc import Callable
from typing import NamedTuple

from lifesearch.catalog.entry import Entry
from lifesearch.catalog.store import Catalog, entry_in


class Relative(NamedTuple):
    """`generation` is negative for an ancestor."""

    generation: int
    entry: Entry


def lineage(catalog: Catalog, entry: Entry | str) -> list[Relative]:
    """Each relative once, at its nearest generation, the oldest first. The entry itself is at 0."""

    def children(father: Entry) -> list[Entry]:
        return [child for key in father.father_of if (child := catalog.get(key))]

    entry = entry_in(catalog, entry)
    ancestors = _spread(entry, lambda child: catalog.fathers(child.id), -1)
    return sorted([*ancestors, *_spread(entry, children, 1)[1:]], key=lambda each: each.generation)


def _spread(entry: Entry, next_of: Callable[[Entry], list[Entry]], step: int) -> list[Relative]:
    relatives, seen = [Relative(0, entry)], {entry.id}
    for generation, member in relatives:
        for each in next_of(member):
            if each.id not in seen:
                seen.add(each.id)
                relatives.append(Relative(generation + step, each))
    return relatives
