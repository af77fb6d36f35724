"""The catalog: a person's own entries in SQLite, seen together with those that ship with lifesearch."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self, runtime_checkable

from lifesearch.catalog.database import ENTRY_COLUMNS, Database
from lifesearch.catalog.entry import Entry, name_key
from lifesearch.catalog.periods import GROUPS_QUERY, PeriodCount, period_table
from lifesearch.catalog.public import public
from lifesearch.catalog.query import Query
from lifesearch.catalog.shipped import overlaid, shipped_entries, shipped_fathers, shipped_ids
from lifesearch.core.arguments import Given
from lifesearch.core.errors import InputError
from lifesearch.core.notation import format_version
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import printable
from lifesearch.formats.document import Document

if TYPE_CHECKING:
    from lifesearch.analysis.finding import Finding

_EVERYTHING = """(
    SELECT *, 1 AS mine, 0 AS shipped FROM main.entries WHERE id NOT IN (SELECT id FROM temp.overlay)
    UNION ALL SELECT * FROM temp.overlay
)"""


@runtime_checkable
class Found(Protocol):
    """A search's Result or a census's Discovery. Importing those would slow every use of the catalog."""

    def findings(self) -> Iterable["Finding"]: ...


class Catalog:
    """Use it in a `with` block. Each pattern is kept once, up to position, rotation, reflection and phase."""

    @public
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = self.path_for(path)
        self._database = Database(self.path)

    @staticmethod
    @public
    def path_for(path: str | os.PathLike[str] | None = None) -> Path:
        """The path given, else $LIFESEARCH_CATALOG, else a file in the user's data folder."""
        if chosen := path or os.environ.get("LIFESEARCH_CATALOG"):
            return Path(chosen).expanduser()
        import platformdirs

        return platformdirs.user_data_path("lifesearch", appauthor=False) / "catalog.sqlite"

    @public
    def add(
        self,
        *found: Found | Document | Pattern | Given,
        origin: str | None = None,
        command: str | None = None,
        seed: int | None = None,
    ) -> int:
        """Store what searches or a census found, in one transaction, and say how many entries are new.

        The `origin`, by default the search's name, the `command` and the `seed` go into their history.
        What builds on a given pattern has the origin `find` only if that pattern is one of our own finds.
        A plain pattern is classified and stored afterwards, as by `lifesearch catalog add`.
        """
        from lifesearch.catalog.describe import entries_of

        findings = [finding for each in found if isinstance(each, Found) for finding in each.findings()]
        entries = [entry for each in findings for entry in entries_of(each, origin, command, seed, self.get)]
        new = self.put(entries) if entries else 0
        if patterns := [each for each in found if isinstance(each, Document | Pattern)]:
            from lifesearch.catalog.intake import import_patterns

            intake = import_patterns(self, patterns, origin=origin or "add", command=command)
            if intake.skipped:
                raise InputError(intake.skipped[0])
            new += intake.new
        return new

    @public
    def remove(self, entries: Iterable[Entry | str]) -> None:
        """A shipped entry loses only what was added to it."""
        doomed = [entry_in(self, each) for each in entries]
        for entry in doomed:
            if entry == shipped_entries().get(entry.id):
                raise InputError(f"{entry.title} ships with lifesearch, and cannot be removed")
        self.put([], replacing=[each.id for each in doomed])

    @public
    def put(self, entries: Iterable[Entry], *, replacing: Iterable[str] = ()) -> int:
        """Merge the entries in, in one transaction, and say how many of them are new.

        The entries whose ids are in `replacing` are removed first.
        """
        entries, new = list(entries), 0
        with self._database.writing():
            for each in replacing:
                self._remove(each)
            for entry in entries:
                known = self._own(entry.id)
                new += known is None and entry.id not in shipped_ids()
                merged = known.merged(entry) if known else entry
                if not known or merged.to_json() != known.to_json():
                    self._write(merged)
        return new

    @public
    def get(self, entry_id: str) -> Entry | None:
        own, shipped = self._own(entry_id), shipped_entries().get(entry_id)
        return overlaid(shipped, own) if shipped and own else own or shipped

    @public
    def named(self, name: str) -> list[Entry]:
        """The entries that have this name or id."""
        key = name_key(name)
        ids = [each.id for each in shipped_entries().values() if key in map(name_key, each.names)]
        ids += [
            each for (each,) in self._database.run("SELECT id FROM names WHERE name = ?", [printable(key)])
        ]
        return [entry for each in dict.fromkeys([printable(key), *ids]) if (entry := self.get(each))]

    @public
    def entries(self, **query: Any) -> list[Entry]:
        """The entries that pass the filters: kind, period, rule, population, size, origin, name.

        `sort` and `limit` are as in `lifesearch catalog list`.
        """
        return [self._parse(line) for (line,) in self.select("line", Query(**query))]

    def select(self, columns: str, query: Query) -> list[Any]:
        """Rows of index columns, for lists that are too long to turn into entries."""
        clauses, values = query.sql()
        self._load_overlay()
        return self._database.run(f"SELECT {columns} FROM {_EVERYTHING} {clauses}", values)

    @public
    def periods(self, rule: Rule | str = LIFE) -> list[PeriodCount]:
        """A row for each period that has a true oscillator, be it stored for this rule or for another."""
        rule = Rule.parse(rule)
        self._load_overlay()
        rows = self._database.run(GROUPS_QUERY.format(entries=_EVERYTHING), [str(rule)] * 2)
        return period_table(self, rule, rows)

    @public
    def fathers(self, entry_id: str) -> list[Entry]:
        """The entries that are known to become this one."""
        rows = self._database.run("SELECT father FROM links WHERE child = ?", [entry_id])
        ids = [each for (each,) in rows] + shipped_fathers().get(entry_id, [])
        return [entry for each in dict.fromkeys(ids) if (entry := self.get(each))]

    @public
    def has_father(self, entry_id: str) -> bool:
        rows = self._database.run("SELECT 1 FROM links WHERE child = ? LIMIT 1", [entry_id])
        return bool(rows) or entry_id in shipped_fathers()

    def require_sound(self) -> None:
        """Read every page of the file, and raise if any is damaged."""
        self._database.require_sound()

    def _own(self, entry_id: str) -> Entry | None:
        rows = self._database.run("SELECT line FROM main.entries WHERE id = ?", [entry_id])
        return self._parse(rows[0][0]) if rows else None

    def _parse(self, line: str) -> Entry:
        try:
            return Entry.from_line(line)
        except InputError:
            raise self._database.damaged() from None

    def _write(self, entry: Entry) -> None:
        self._insert("main.entries", _row(entry))
        for name in entry.names:
            self._insert("names", (printable(name_key(name)), entry.id))
        for child in entry.father_of:
            self._insert("links", (printable(child), entry.id))

    def _remove(self, entry_id: str) -> None:
        for table, column in (("main.entries", "id"), ("names", "id"), ("links", "father")):
            self._database.run(f"DELETE FROM {table} WHERE {column} = ?", [entry_id])

    def _insert(self, table: str, row: tuple[object, ...]) -> None:
        self._database.run(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def _load_overlay(self) -> None:
        """Index in memory the entries that the file's own index lacks, or has under an outdated rule."""
        run = self._database.run
        run("PRAGMA temp_store = MEMORY")
        run(f"CREATE TEMP TABLE IF NOT EXISTS overlay ({ENTRY_COLUMNS}, mine INTEGER, shipped INTEGER)")
        run("DELETE FROM temp.overlay")
        for entry in shipped_entries().values():
            self._insert("temp.overlay", (*_row(entry), False, True))
        for (line,) in run("SELECT line FROM main.entries WHERE id IN (SELECT id FROM temp.overlay)"):
            own = self._parse(line)
            self._insert("temp.overlay", (*_row(overlaid(shipped_entries()[own.id], own)), True, True))
        for (rule,) in run("SELECT DISTINCT rule FROM main.entries WHERE rule GLOB 'MAP*'"):
            if format_version(rule) > 1:
                for (line,) in run("SELECT line FROM main.entries WHERE rule = ?", [rule]):
                    if (own := self._parse(line)).rule != rule:
                        self._insert("temp.overlay", (*_row(own), True, False))

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def entry_in(catalog: Catalog, entry: Entry | str) -> Entry:
    """The entry itself, or the one that has this name or id."""
    if isinstance(entry, Entry):
        return entry
    from lifesearch.catalog.lookup import find_entry

    if found := find_entry(entry, catalog.path):
        return catalog.get(found.id) or found
    raise InputError(f"no entry of the catalog is called {entry!r}")


def _row(entry: Entry) -> tuple[object, ...]:
    # A collection of oscillators can have a period that no column holds.
    period = entry.period if (entry.period or 0) < 2**63 else None
    return (
        *(entry.id, entry.rule, entry.kind, entry.label, period),
        *(entry.population, entry.width, entry.height, entry.name and printable(entry.name), entry.apgcode),
        printable(f" {' '.join(each.origin for each in entry.finds)} "),
        printable(" ".join(map(name_key, entry.names))),
        entry.to_line(),
    )
