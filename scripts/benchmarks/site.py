"""The catalog's site with 10,000 entries: writing it, and using it in headless Chromium."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from benchmarks.harness import Row, Setup

from lifesearch import Catalog, Patch, Rule
from lifesearch.catalog.describe import describe

ENTRIES = 10_000
_SEARCH_MS = """{
    const started = performance.now();
    filters.elements.q.value = "7";
    search();
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now() - started))));
}"""


def measure_site(setup: Setup) -> Iterator[Row]:
    patches = map(Patch, np.random.default_rng(0).random((ENTRIES, 10, 10)) < 0.4)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Catalog(folder / "catalog.sqlite") as catalog:
            catalog.put(describe(each, Rule.parse("Life")) for each in patches)
        sample = setup.sample("catalog", "site", "site", "--json", seeded=False, catalog=catalog.path)
        # A timed run's folder is thrown away, so the site to look at is written once more.
        setup.sides[0].run("catalog", "site", folder / "site", catalog=catalog.path)
        megabytes = sum(each.stat().st_size for each in folder.glob("site/**/*.*")) / 1e6
        yield sample.row(
            "write a site", detail=lambda run: f" for {run.json['entries']:,} entries, {megabytes:.0f} MB"
        )
        if sample.right and shutil.which("chromedriver"):
            yield from _in_the_browser(folder)


def _in_the_browser(folder: Path) -> Iterator[Row]:
    from tests.render.browser import Browser

    browser = Browser("chromium", folder / "profile")
    try:
        for page in ("index.html", "browse.html"):
            browser.open(folder / "site" / page)
        loaded = browser.run("performance.getEntriesByType('navigation')[0].duration")
        yield Row("open its list of all entries", f"{loaded:.0f} ms")
        yield Row("search it, to the next frame", f"{browser.run(_SEARCH_MS):.0f} ms")
    finally:
        browser.close()
