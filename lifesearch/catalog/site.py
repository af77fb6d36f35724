"""The catalog's entries in the words that its site shows."""

import os
from pathlib import Path

from lifesearch.analysis.facts import speed
from lifesearch.catalog.entry import CLASSIC, ENGINES, FOUND_BY, GARDEN_OF_EDEN, Entry, Find
from lifesearch.catalog.known import FIRST_LOOP_PERIOD, OMNIPERIODIC
from lifesearch.catalog.periods import PeriodCount
from lifesearch.catalog.records import records
from lifesearch.catalog.store import Catalog
from lifesearch.core.budget import OnProgress
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import ancestor_in_words
from lifesearch.render.site import write_site
from lifesearch.render.site_entry import SiteEntry
from lifesearch.render.site_front import SitePeriod, SiteTable

_LIFE_NOTE = f"{OMNIPERIODIC} Any from {FIRST_LOOP_PERIOD} up can be constructed as a Snark loop."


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
            _LIFE_NOTE if rule == LIFE else "",
        )
        for rule in tabled
    }
    shown = (_shown(each, rules[each.rule]) for each in entries)
    return write_site(shown, periods, folder, records=records(entries), progress=progress)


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
    origins = sorted((each.origin for each in entry.finds), key=lambda each: each != CLASSIC)
    is_rediscovery = CLASSIC in origins and entry.part_of(find) == FOUND_BY
    kind = entry.label if entry.lack_in_words else entry.fate_kind or entry.label
    moving, lifespan = _speed(entry), _lifespan(entry)
    none_back = 1 if kind == GARDEN_OF_EDEN else entry.depth or 0
    lack = f"no {ancestor_in_words(none_back)}" if none_back else ""
    facts = {
        "Speed": moving,
        "Trivial": "not one object with a cell of the full period" if entry.one_object is False else "",
        "Proved": lack,
        "Fate": entry.fate_in_words,
    }
    is_observed = kind in ENGINES and not (entry.fate or {}).get("proved")
    details = [lack or moving or lifespan, "observed, not proved" * is_observed]
    return SiteEntry(
        key=entry.id,
        pattern=entry.shape(),
        rule=rule,
        kind=kind,
        other_kinds=(entry.label, entry.kind),
        names=entry.names,
        period=_of_fate(entry, "period") if kind in ENGINES else entry.period,
        repeats=bool(entry.period),
        none_back=none_back,
        detail=", ".join(filter(None, details)),
        apgcode=entry.apgcode or "",
        origins=origins,
        author=", ".join(entry.authors),
        comments=entry.comments,
        command=find.command or "",
        command_heading="Found again by" if is_rediscovery else entry.part_of(find),
        seed=find.seed,
        soup=find.soup or "",
        facts=facts,
        children=entry.father_of,
    )


def _speed(entry: Entry) -> str:
    if entry.period and (entry.dx or entry.dy):
        return speed(entry.period, entry.dx or 0, entry.dy or 0)
    return str((entry.fate or {}).get("speed") or "")


def _lifespan(entry: Entry) -> str:
    generation = _of_fate(entry, "generation")
    ends = (entry.fate or {}).get("kind") in ("dies", "settles")
    return f"lifespan {generation:,}" if ends and generation else ""


def _of_fate(entry: Entry, key: str) -> int | None:
    """A fate that was only observed is imported as the file gives it, so it may hold anything."""
    value = (entry.fate or {}).get(key)
    return value if isinstance(value, int) else None
