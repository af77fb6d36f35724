"""The site's front page: the kinds, every period at a glance, the records, and a card for each period."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import spans
from lifesearch.render import page
from lifesearch.render.site_entry import SiteEntry, kind_in_words

_SOURCES = ("found", "published", "constructed")
# The source of a period whose oscillators were all added or imported.
_ADDED = "added"
_LISTED_LAST = ("unstable", "patch", "empty", "unknown")


class SitePeriod(NamedTuple):
    """`members` are the keys of a period's oscillators, and `smallest` is one of them.

    `sources` has the fewest cells that were `found`, `published` or `constructed`, with that entry's key.
    A published figure may have no entry.
    """

    period: int
    smallest: str
    members: Sequence[str]
    sources: Mapping[str, tuple[int, str | None]]

    @property
    def held(self) -> list[str]:
        """The sources that the catalog has a pattern from."""
        return [each for each in _SOURCES if each in self.sources and self.sources[each][1]] or [_ADDED]

    @property
    def equals_published(self) -> bool:
        found, published = self.sources.get("found"), self.sources.get("published")
        return bool(found and published and found[0] == published[0])


class SiteTable(NamedTuple):
    rows: Sequence[SitePeriod]
    note: str = ""


class SiteRecord(NamedTuple):
    """The entry `key` has `ours` of some `measure`, of which less is better. `credit` is for `published`."""

    title: str
    measure: str
    key: str
    ours: int
    published: int | None
    credit: str


PeriodTables: TypeAlias = Mapping[Rule, SiteTable]


def front_page(
    entries: Collection[SiteEntry],
    tables: PeriodTables,
    records: Sequence[SiteRecord],
    cards: Mapping[str, object],
) -> str:
    counts = Counter(kind for entry in entries for kind in entry.kinds)
    shown = {entry.kind for entry in entries}
    kinds = sorted(shown, key=lambda kind: (kind in _LISTED_LAST, -counts[kind], kind))
    return page.render(
        "periods.html",
        title="Life catalog",
        root="",
        cards=cards,
        kinds=[(kind, kind_in_words(kind), counts[kind]) for kind in kinds],
        tables=[_table(rule, table) for rule, table in tables.items()],
        records=records,
    )


def _table(rule: Rule, table: SiteTable) -> dict[str, object]:
    counts = Counter(source for row in table.rows for source in row.held)
    return {
        **table._asdict(),
        "rule": str(rule),
        "name": "Life" if rule == LIFE else str(rule),
        "tiles": list(_tiles(table.rows)),
        "counts": {source: counts[source] for source in (*_SOURCES, _ADDED) if counts[source]},
        "equalled": spans([row.period for row in table.rows if row.equals_published]),
    }


def _tiles(rows: Sequence[SitePeriod]) -> Iterator[SitePeriod | str]:
    """The rows, and between them the periods that have none, in words."""
    first = 2
    for row in rows:
        if first < row.period:
            yield str(first) if first == row.period - 1 else f"{first}\N{EN DASH}{row.period - 1}"
        yield row
        first = row.period + 1
    yield f"{first}+"
