"""A catalog as a static site, which works from a folder as well as from a server.

Each entry has a small page of its own, and all share the scripts and styles. The list of entries is one
script, searched in the browser, which draws a thumbnail only when it comes into view.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lifesearch.core.budget import OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE
from lifesearch.core.text import counted
from lifesearch.formats.document import Document
from lifesearch.render import page
from lifesearch.render.about import About
from lifesearch.render.cells import drawable, live_cells
from lifesearch.render.film import descendants
from lifesearch.render.site_entry import SiteEntry, kind_in_words
from lifesearch.render.site_front import PeriodTables, SiteRecord, front_page
from lifesearch.render.site_lineage import Family

_SIGNATURE = b'<meta name="generator" content="lifesearch">'
_OUR_FILES = ("index.html", "browse.html", "draw.html", "assets", "entries")
_PAGE_DIGITS = 16
_THUMBNAIL_CELLS, _THUMBNAIL_BLOCKS = 1500, 32
_LONGEST_CODE_AS_TITLE = 40
# What else a visitor may call a kind.
_SYNONYMS = {"garden-of-eden": "orphan GoE"}


class _Card(NamedTuple):
    """An entry as a link with a picture."""

    page: str
    title: str
    population: int
    thumbnail: dict[str, object]


def write_site(
    entries: Iterable[SiteEntry],
    periods: PeriodTables,
    folder: Path,
    *,
    records: Sequence[SiteRecord] = (),
    progress: OnProgress | None = None,
) -> int:
    """Write the site, or write it again, and return the number of entries. Its front page is index.html."""
    _prepare_folder(folder)
    site = _Site(entries)
    for name, text in site.shared_files(periods, records):
        _write(folder / name, text)
    for done, entry in enumerate(site.entries.values()):
        if progress:
            progress(Progress("writing the site", done, len(site.entries), "pages"))
        _write(folder / "entries" / site.cards[entry.key].page, site.entry_page(entry))
    current = {card.page for card in site.cards.values()}
    for path in (folder / "entries").glob("[0-9a-f]" * _PAGE_DIGITS + ".html"):
        if path.name not in current:
            path.unlink()
    return len(site.entries)


class _Site:
    def __init__(self, entries: Iterable[SiteEntry]) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.cards = {key: _card(entry) for key, entry in self.entries.items()}
        self._rules = sorted(
            {entry.rule for entry in self.entries.values()}, key=lambda r: (r != LIFE, str(r))
        )
        by_size = sorted(self.entries, key=lambda each: self.cards[each].population)
        self._family = Family({key: self.entries[key].children for key in by_size})

    def shared_files(self, periods: PeriodTables, records: Sequence[SiteRecord]) -> Iterator[tuple[str, str]]:
        entries = self.entries.values()
        tabled = {rule: periods[rule] for rule in self._rules if rule in periods and periods[rule].rows}
        yield "index.html", front_page(entries, tabled, records, self.cards)
        tables_of: dict[str, list[str]] = defaultdict(list)
        for rule in tabled:
            for key in (key for row in periods[rule].rows for key in row.members):
                tables_of[key].append(str(rule))
        kinds = sorted({kind for entry in entries for kind in entry.kinds})
        choices = {
            "kind": {kind: kind_in_words(kind) for kind in kinds},
            "period": {each: f"Period {each}" for each in sorted({e.period for e in entries if e.period})},
            "rule": {str(each): str(each) for each in self._rules},
            "origin": {each: each for each in sorted({each for entry in entries for each in entry.origins})},
            "table": {str(each): str(each) for each in tabled},
        }
        yield "browse.html", page.render("browse.html", title="Browse the catalog", root="", choices=choices)
        empty = page.player_data(Pattern(), LIFE)
        yield "draw.html", page.render("draw.html", title="Draw a pattern", root="", player=empty)
        yield "assets/style.css", page.styles("player.css", "site.css")
        common = page.assets(*page.BOARD_SCRIPTS, "thumbnails.js")
        yield "assets/common.js", page.notation_script() + common
        yield "assets/player.js", page.assets(*page.PLAYER_SCRIPTS)
        yield "assets/browse.js", page.assets("search.js", "browse.js")
        by_name = sorted(entries, key=lambda each: (not each.names, self.cards[each.key].title.casefold()))
        rows = json.dumps(
            [self._row(entry, rank, tables_of[entry.key]) for rank, entry in enumerate(by_name)],
            separators=(",", ":"),
        )
        yield "assets/entries.js", f"const ENTRIES = {rows};\n"

    def entry_page(self, entry: SiteEntry) -> str:
        subject, scale = drawable(entry.pattern, entry.rule)
        # A stored descendant may be turned or moved, so the player's chain is run afresh.
        later = len(self._family.descendants(entry.key))
        chain = descendants(subject, entry.rule, later) if scale == 1 and not entry.repeats else ()
        about = About(
            none_back=entry.none_back,
            kind=entry.kind,
            period=entry.period,
            author=entry.author,
            comments=entry.comments,
        )
        return page.render(
            "entry.html",
            title=self.cards[entry.key].title,
            root="../",
            entry=entry,
            facts=entry.table(),
            player=page.player_data(subject, entry.rule, chain, scale, about),
            relatives=[(self.cards[key], relation) for key, relation in self._family.line(entry.key)],
            other_fathers=[self.cards[key] for key in self._family.other_fathers(entry.key)],
        )

    def _row(self, entry: SiteEntry, rank: int, tables: Sequence[str]) -> dict[str, object]:
        """A search ranks `names` first, then `words`, then `notes`."""
        card = self.cards[entry.key]
        period = f"p{entry.period} " if (entry.period or 0) > 1 else ""
        kind = period + kind_in_words(entry.kind)
        cells = counted(card.population, "cell").replace(" ", "\N{NO-BREAK SPACE}")
        kinds = [*map(kind_in_words, entry.kinds), _SYNONYMS.get(entry.kind, "")]
        words = [card.title, kind, *kinds, entry.detail, str(entry.rule), entry.author]
        return {
            **card._asdict(),
            "rank": rank,
            "summary": f"{kind} · {cells}",
            "detail": entry.detail,
            "names": entry.names,
            "codes": [entry.key, entry.apgcode],
            "words": " ".join(dict.fromkeys(words)),
            "notes": " ".join(filter(None, [*entry.facts.values(), *entry.comments])),
            "kind": entry.kinds,
            "period": entry.period,
            "rule": str(entry.rule),
            "origin": entry.origins,
            "table": tables,
        }


def _card(entry: SiteEntry) -> _Card:
    subject, period = entry.pattern, entry.period if entry.repeats else None
    if (subject.box.area if isinstance(subject, Patch) else subject.population) > _THUMBNAIL_CELLS:
        subject, period = Document.of(live_cells(subject)).coarse(_THUMBNAIL_BLOCKS)[0], None
    thumbnail = {**page.frame_data(subject, entry.rule), "rule": str(entry.rule), "period": period}
    # Keys and names come from users' files, so neither is safe as the name of a page.
    digest = hashlib.sha256(entry.key.encode(errors="replace")).hexdigest()[:_PAGE_DIGITS]
    box = entry.pattern.box
    noun = "pattern" if entry.kind in ("unstable", "unknown") else kind_in_words(entry.kind)
    code = entry.apgcode if len(entry.apgcode) <= _LONGEST_CODE_AS_TITLE else ""
    title = next(iter(entry.names), "") or code or f"{box.width}x{box.height} {noun}"
    return _Card(f"{digest}.html", title, entry.pattern.population, thumbnail)


def _prepare_folder(folder: Path) -> None:
    """Make the folders, unless that would write over a site that is not ours."""
    front = folder / "index.html"
    if not (front.is_file() and _SIGNATURE in front.read_bytes()):
        for path in (folder / name for name in _OUR_FILES):
            if path.is_file() or (path.is_dir() and any(path.iterdir())):
                raise InputError(f"{path} is not part of a lifesearch site: choose another folder")
    for name in ("assets", "entries"):
        (folder / name).mkdir(parents=True, exist_ok=True)


def _write(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", "replace")
