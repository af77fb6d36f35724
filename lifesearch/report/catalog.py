"""The catalog's entries and tables in words."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lifesearch.analysis.facts import speed
from lifesearch.catalog.entry import CLASSIC, Entry
from lifesearch.catalog.lineage import Relative
from lifesearch.catalog.periods import PeriodCount
from lifesearch.catalog.query import LISTED_KIND, LISTED_PERIOD, Query
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.catalog.store import Catalog
from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.core.text import counted, printable
from lifesearch.report.periods import print_periods
from lifesearch.report.printer import Printer
from lifesearch.report.table import WIDEST_PROSE, print_lines, print_table

# Importing these would load the solver and the workers, which looking at the catalog does not need.
if TYPE_CHECKING:
    from lifesearch.catalog.intake import Intake
    from lifesearch.catalog.upkeep import Audit

_LIST_COLUMNS = (
    f"id, {LISTED_KIND}, coalesce({LISTED_PERIOD}, ''), population, width || 'x' || height, rule, "
    "trim(origins), coalesce(name, apgcode, ''), json_extract(line, '$.rle')"
)
_LIST_HEADINGS = ("id", "kind", "period", "cells", "size", "rule", "origin", "name")
_HEADING_WIDTH = 13
_MOST_RELATIVES = 40
_LEFT_OUT = "the table of periods leaves it out"


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


class CatalogReport:
    def __init__(self, printer: Printer) -> None:
        self._printer = printer

    def listed(self, catalog: Catalog, filters: Mapping[str, Any]) -> None:
        """From the index, which is far quicker than making entries. Its text is printable already."""
        if self._printer.as_json:
            print_lines(line for (line,) in catalog.select("line", Query(**filters)))
            return
        rows = catalog.select(_LIST_COLUMNS, Query(**filters))
        if not rows:
            self._printer.say("No entry matches.")
            return
        columns = dict(zip(_LIST_HEADINGS, zip(*rows, strict=True), strict=False))
        rules = set(columns["rule"])
        if len(rules) == 1:
            del columns["rule"]
        print_table(self._printer, columns)
        self._printer.say(f"{_entries(len(rows))}{f' in {rules.pop()}' if len(rules) == 1 else ''}.")
        if self._printer.piped:
            print_lines(row[-1] for row in rows)

    def periods(
        self, rows: Sequence[PeriodCount], rule: Rule, was_filled: bool, unsettled: Sequence[int]
    ) -> None:
        print_periods(self._printer, rows, rule, was_filled, unsettled)

    def entry(self, entry: Entry, relatives: Sequence[Relative]) -> None:
        family = [{"generation": generation, "id": each.id} for generation, each in relatives if generation]
        self._printer.json({**entry.to_json(), "lineage": family})
        if self._printer.as_json:
            return
        self._printer.say(f"{entry.title}: {_summary(entry)}", bold=True)
        room = max(min(shutil.get_terminal_size().columns, WIDEST_PROSE) - _HEADING_WIDTH, _HEADING_WIDTH)
        for heading, text in _details(entry):
            # Commands and codes stay whole, to be copied.
            lines = textwrap.wrap(text, room, break_long_words=False) if heading in ("Notes", "") else [text]
            for place, line in enumerate(lines):
                self._printer.say(f"{'' if place else heading:<{_HEADING_WIDTH}}{line}")
        if family:
            self._printer.say("Lineage, the oldest first:")
            nearest = sorted(
                sorted(relatives, key=lambda each: abs(each.generation))[:_MOST_RELATIVES],
                key=lambda each: each.generation,
            )
            columns: dict[str, Sequence[object]] = {
                "generation": [f"{each.generation:+}" if each.generation else "this" for each in nearest],
                "id": [each.entry.id for each in nearest],
                "kind": [each.entry.label for each in nearest],
                "cells": [each.entry.population for each in nearest],
                "name": [printable(each.entry.name or "") for each in nearest],
            }
            print_table(self._printer, columns)
            if len(relatives) > len(nearest):
                self._printer.say(f"{len(relatives) - len(nearest):,} more are in --json.")
        self._printer.pattern(entry.shape(), Rule.parse(entry.rule))

    def stored(self, entry: Entry) -> None:
        self._printer.json(entry.to_json())
        self._printer.say(f"Stored {f'{entry.name} as ' if entry.name else ''}{entry.id}: {_summary(entry)}.")
        if self._printer.piped and not self._printer.as_json:
            print_lines([entry.rle])

    def write_shapes(self, entries: Sequence[Entry]) -> None:
        if not self._printer.output_path or not entries:
            return
        if len(rules := {each.rule for each in entries}) > 1:
            raise InputError(
                f"one file holds one rule, and these entries have {len(rules)}: choose with --rule"
            )
        self._printer.write([each.shape() for each in entries], Rule.parse(entries[0].rule))

    def removed(self, entry: Entry) -> None:
        self._printer.say(f"Removed {'what you added to ' * (entry.id in shipped_entries())}{entry.title}.")
        self._printer.rle(entry.shape(), Rule.parse(entry.rule))
        self._printer.json(entry.to_json())

    def imported(self, intake: "Intake") -> None:
        read = counted(intake.new + intake.known, "pattern")
        skipped = f" Skipped {len(intake.skipped):,}." * bool(intake.skipped)
        split = f" Split {counted(intake.collections, 'collection')}." * bool(intake.collections)
        longer = " with a longer --timeout" * (not intake.new)
        cut = f" Time ran out before the rest; repeat the command{longer} to carry on." * (
            not intake.complete
        )
        self._printer.say(
            f"Imported {read}: {intake.new:,} new, {intake.known:,} known.{split}{skipped}{cut}"
        )
        self._printer.json(asdict(intake))

    def checked(self, audit: "Audit", repaired: bool) -> None:
        for entry, fault in audit.faults:
            self._printer.say(f"{entry.title}: {fault}.")
        for entry in audit.trivial:
            self._printer.say(
                f"{entry.title}: not one object with a cell of period {entry.period:,}; {_LEFT_OUT}."
            )
        advice = "" if repaired else "; --repair stores what was derived"
        verdict = f"{len(audit.faults):,} wrong{advice}" if audit.faults else "all are right"
        cut = " Time ran out before the rest." * (not audit.complete)
        self._printer.say(f"Checked {_entries(audit.checked)}: {verdict}.{cut}", bold=True)
        faults = [{"id": entry.id, "fault": fault} for entry, fault in audit.faults]
        keys = {"checked": audit.checked, "faults": faults, "complete": audit.complete}
        self._printer.json({**keys, "trivial": [each.id for each in audit.trivial]})

    def exported(self, count: int, path: Path) -> None:
        self._printer.say(f"Wrote {_entries(count)} to {path}.")
        self._printer.json({"exported": count, "path": str(path)})

    def site_written(self, count: int, front: Path) -> None:
        self._printer.say(f"Wrote {_entries(count)}. Open {front.resolve().as_uri()}")
        self._printer.json({"entries": count, "path": str(front)})


def _summary(entry: Entry) -> str:
    what = entry.lack_in_words or entry.label.replace("-", " ")
    if entry.kind == "spaceship":
        what = f"{speed(entry.period or 1, entry.dx or 0, entry.dy or 0)} spaceship"
    if entry.period and entry.kind != "still-life":
        what += f" of period {entry.period}"
    if entry.one_object is False:
        what = f"trivial {what}"
    if entry.label == "unstable":
        what = entry.fate_in_words or what
    cells = counted(entry.population, "live cell") + (
        f" of {entry.defined:,} defined" if entry.defined else ""
    )
    return f"{what}, {cells}, {entry.width}x{entry.height}, in {entry.rule}"


def _details(entry: Entry) -> Iterator[tuple[str, str]]:
    facts = {
        "Id": entry.id if entry.name else "",
        "Also called": ", ".join(entry.names[1:]),
        "Credit": ", ".join(entry.authors),
        "Apgcode": entry.apgcode or "",
        "Fate": "" if entry.label == "unstable" else entry.fate_in_words,
    }
    yield from ((heading, text) for heading, text in facts.items() if text)
    for find in entry.finds:
        if find.command or find.origin != CLASSIC:
            seed = "" if find.seed is None else f" (seed {find.seed})"
            yield entry.part_of(find), f"{find.command or find.origin}{seed}"
        if find.soup:
            yield "Soup", find.soup
    for place, comment in enumerate(entry.comments):
        yield "" if place else "Notes", comment
