"""Finding the entry that a PATTERN argument means."""

import os

from lifesearch.catalog.entry import Entry
from lifesearch.catalog.loading import load_one
from lifesearch.catalog.lookup import find_entry
from lifesearch.catalog.store import Catalog
from lifesearch.core.errors import InputError


def entry_for(argument: str, catalog: Catalog, rule: str | None = None, patch: bool = False) -> Entry:
    """The entry that an argument names, or whose cells it gives."""
    if not (rule or os.path.lexists(argument)) and (named := find_entry(argument, catalog.path)):
        return catalog.get(named.id) or named

    from lifesearch.analysis.classify import classify
    from lifesearch.catalog.describe import describe

    document = load_one(argument, rule, catalog.path)
    if not (patch or document.is_patch):
        quick = describe(document.pattern, document.rule)
        if entry := catalog.get(quick.id):
            return entry
    if entry := catalog.get(describe(document.as_patch(), document.rule).id):
        return entry
    # The quick look misses a long period, and with it the phase that is stored.
    found = classify(document.pattern, document.rule)
    if entry := catalog.get(describe(document.pattern, document.rule, found).id):
        return entry
    raise InputError(f"{argument[:60]} is not in the catalog; `lifesearch catalog add` puts it there")
