"""The table of periods: the true oscillators that work in a rule, by period and by where they came from.

A true oscillator is one object with a cell of the full period. One that is stored for another rule on the
same grid is in the table too, if the two rules agree on every neighbourhood that occurs in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lifesearch.catalog.database import CatalogError
from lifesearch.catalog.entry import CLASSIC, CONSTRUCTION, FROM_NOTHING, Entry
from lifesearch.catalog.known import FEWEST_CELLS
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, OFFSETS, WEIGHTS, Rule, bits_of

if TYPE_CHECKING:
    from lifesearch.catalog.store import Catalog

_CENTRE = WEIGHTS[OFFSETS.index((0, 0))]
# Going through this many phases takes up to about a second.
_PHASES_WORTH_STORING = 500


class _Count(NamedTuple):
    period: int
    oscillators: int
    smallest: Entry


class PeriodCount(_Count):
    """A row of the table. It unpacks as `period`, `oscillators` (how many) and `smallest`.

    `found`, `classic` and `constructed` are the smallest that a search found, that ships as a published
    pattern, and that was built. `published` is the fewest cells that we know to have been published.
    `ids` names all that were counted.
    """

    found: Entry | None = None
    classic: Entry | None = None
    constructed: Entry | None = None
    published: int | None = None
    ids: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        entries = {key: getattr(self, key) for key in ("smallest", "found", "classic", "constructed")}
        keys = {"period": self.period, "count": self.oscillators, "published": self.published}
        return keys | {key: each and each.to_json() for key, each in entries.items()}


class _Group(NamedTuple):
    """One oscillator, or all the true ones of the table's own rule that have one period and history.

    `id` is the smallest one's. Going through them singly would be too slow for a large catalog.
    """

    period: int
    rank: str
    id: str
    rule: str
    origins: str
    ids: str
    apgcodes: str
    one_object: bool | None
    neighbourhoods: str | None


# Beside a lone min(), SQLite takes a bare column from the row that holds the minimum.
# The OFFSET keeps it from merging the two queries, which would drag each entry's whole line through the sort.
GROUPS_QUERY = """
    SELECT period, min(rank) AS least, id, rule, origins, group_concat(id, ' '), group_concat(code, ' '),
        one_object, neighbourhoods
    FROM (
        SELECT period, printf('%020d%020d%s', population, width * height, id) AS rank, id, rule, origins,
            coalesce(apgcode, id) AS code, json_extract(line, '$.one_object') AS one_object,
            iif(rule = ?, NULL, json_extract(line, '$.neighbourhoods')) AS neighbourhoods
        FROM {entries} WHERE kind = 'oscillator' AND period LIMIT -1 OFFSET 0
    )
    GROUP BY period, iif(rule = ? AND one_object, origins, id) ORDER BY period, least
"""


def period_table(catalog: "Catalog", rule: Rule, rows: Iterable[Sequence[Any]]) -> list[PeriodCount]:
    """`rows` are what `GROUPS_QUERY` gives with the rule's name for both of its values."""
    name, table = str(rule), []
    for _, of_period in groupby(_true_oscillators(catalog, map(_Group._make, rows)), attrgetter("period")):
        working = [each for each in of_period if each.rule == name or _works_in(rule, each, catalog)]
        # A shape that is stored for several rules is counted once, and by this rule's entry if it has one.
        shapes = {code for each in working if each.rule == name for code in each.apgcodes.split()}
        counted = []
        for each in working:
            if each.rule == name or each.apgcodes not in shapes:
                counted.append(each)
                shapes.add(each.apgcodes)
        if counted:
            table.append(_row(catalog, rule, working, counted))
    return table


def _row(catalog: "Catalog", rule: Rule, working: Sequence[_Group], counted: Sequence[_Group]) -> PeriodCount:
    def smallest_from(*origins: str) -> Entry | None:
        best = next((each for each in working if set(origins) & set(each.origins.split())), None)
        return best and _seen_in(rule, _entry(catalog, best))

    ids = tuple(key for each in counted for key in each.ids.split())
    row = PeriodCount(counted[0].period, len(ids), _seen_in(rule, _entry(catalog, counted[0])))
    row.found, row.classic = smallest_from(*FROM_NOTHING), smallest_from(CLASSIC)
    row.constructed, row.ids = smallest_from(CONSTRUCTION), ids
    listed = FEWEST_CELLS.get(row.period) if rule == LIFE else None
    row.published = row.classic.population if row.classic else listed
    return row


def _true_oscillators(catalog: "Catalog", groups: Iterable[_Group]) -> Iterator[_Group]:
    """What an earlier release stored is classified again. If that takes long, the outcome is stored."""
    completed: list[Entry] = []
    for each in groups:
        if each.one_object is None:
            entry = _completed(_entry(catalog, each))
            each = each._replace(one_object=entry.one_object, neighbourhoods=entry.neighbourhoods)
            completed += [entry] if entry.id not in shipped_entries() else []
            if sum(done.period or 0 for done in completed) > _PHASES_WORTH_STORING:
                # A catalog that cannot be written still has its table, only more slowly.
                with suppress(CatalogError):
                    catalog.put(completed)
                completed = []
        if each.one_object:
            yield each


def _works_in(rule: Rule, oscillator: _Group, catalog: "Catalog") -> bool:
    """Whether an oscillator of another rule runs the same way in this one, and is still one object."""
    if not (compared := _compared(rule, oscillator.rule)) or not oscillator.neighbourhoods:
        return False
    (differing, loosened), occurring = compared, int(oscillator.neighbourhoods, 16)
    if occurring & differing:
        return False
    return not occurring & loosened or bool(
        _completed(_seen_in(rule, _entry(catalog, oscillator))).one_object
    )


@cache
def _compared(rule: Rule, other_name: str) -> tuple[int, int] | None:
    """The neighbourhoods where two rules differ, and those that may join islands only in the other.

    Islands are joined by a birth that some of them would give without the rest. It is None for two grids.
    """
    other = Rule.parse(other_name)
    if rule.topology != other.topology:
        return None
    indices = np.arange(512)
    is_dead = (indices & _CENTRE) == 0
    lost_births = indices[(other.lookup > rule.lookup) & is_dead]
    holds_one = ((indices[:, None] & lost_births) == lost_births).any(axis=1) & is_dead
    loosened = holds_one | (rule.neighbourhood != other.neighbourhood)
    return bits_of(rule.table) ^ bits_of(other.table), bits_of(loosened.tobytes())


def _seen_in(rule: Rule, entry: Entry) -> Entry:
    """The entry with this rule in its RLE. It keeps its id, so that it can be looked up."""
    if entry.rule == str(rule):
        return entry
    from lifesearch.formats.rle import to_rle

    return replace(entry, rule=str(rule), rle=to_rle(entry.shape(), rule), stored_rule=entry.rule)


def _completed(entry: Entry) -> Entry:
    """With `one_object` and `neighbourhoods` derived from its cells. One with a wrong period is left out."""
    from lifesearch.catalog.derive import derived_again

    with suppress(InputError):
        if (derived := derived_again(entry)).period == entry.period:
            return replace(entry, one_object=derived.one_object, neighbourhoods=derived.neighbourhoods)
    return replace(entry, one_object=False)


def _entry(catalog: "Catalog", oscillator: _Group) -> Entry:
    if not (entry := catalog.get(oscillator.id)):
        raise CatalogError(f"the catalog {catalog.path} changed while it was read; try again")
    return entry
