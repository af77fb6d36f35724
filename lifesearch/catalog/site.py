"""The catalog's entries in the words that its site shows."""

import os
from pathlib import Path

from lifesearch.analysis.facts import speed
from lifesearch.catalog.entry import CLASSIC, FOUND_BY, Entry, Find
from lifesearch.catalog.known import OMNIPERIODIC
from lifesearch.catalog.periods import PeriodCount
from lifesearch.catalog.store import Catalog
from lifesearch.core.budget import OnProgress
from lifesearch.core.rule import LIFE, Rule
from lifesearch.render.site import SiteEntry, SitePeriod, SiteTable, write_site


def write_catalog_site(
    catalog: Catalog, folder: str | os.PathLike[str], *, progress: OnProgress | None = None
) -> int:
    """Write a static site whose front page is `folder`/index.html, and return the number of entries."""
    folder, entries = Path(folder), catalog.entries()
    rules = {name: Rule.parse(name) for name in {each.rule for each in entries}}
    tabled = {rules[each.rule] for each in entries if each.kind == "oscillator"}
    keys = {each.id for each in entries}
    periods = {
        rule: SiteTable(
            # Another command may have stored more since the entries were read.
            [_period(row) for row in catalog.periods(rule) if keys.issuperset(row.ids)],
            OMNIPERIODIC if rule == LIFE else "",
        )
        for rule in tabled
    }
    return write_site(
        (_shown(each, rules[each.rule]) for each in entries), periods, folder, progress=progress
    )


def _period(row: PeriodCount) -> SitePeriod:
    entries = {"found": row.found, "published": row.classic, "constructed": row.constructed}
    sources: dict[str, tuple[int, str | None]] = {}
    for source, entry in entries.items():
        if source == "published" and row.published and not entry:
            sources[source] = (row.published, None)
        elif entry:
            sources[source] = (entry.population, entry.id)
    return SitePeriod(row.period, row.smallest.id, row.ids, sources)


def _shown(entry: Entry, rule: Rule) -> SiteEntry:
    # The search that found it, if one did; a classic that was only handed to a command stays a classic.
    find = min(
        entry.finds or [Find("")],
        key=lambda each: (entry.part_of(each) != FOUND_BY, each.origin != CLASSIC),
    )
    moves = entry.period and (entry.dx or entry.dy)
    facts = {
        "Speed": speed(entry.period or 1, entry.dx or 0, entry.dy or 0) if moves else "",
        "Trivial": "not one object with a cell of the full period" if entry.one_object is False else "",
        "Proved": entry.lack_in_words if entry.depth else "",
        "Fate": entry.fate_in_words,
        "Also called": ", ".join(entry.names[1:]),
        "Seed": "" if find.seed is None else str(find.seed),
        "Soup": find.soup or "",
    }
    return SiteEntry(
        key=entry.id,
        pattern=entry.shape(),
        rule=rule,
        kind=entry.label,
        name=entry.name or "",
        period=entry.period,
        apgcode=entry.apgcode or "",
        origin=find.origin,
        author=", ".join(entry.authors),
        comments=entry.comments,
        command=find.command or "",
        command_heading=entry.part_of(find),
        facts=facts,
        children=entry.father_of,
    )
