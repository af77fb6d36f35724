"""Checking what is in the catalog: classification in bulk, on all cores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from lifesearch.catalog.derive import becomes, derived_again
from lifesearch.catalog.entry import NO_ANCESTOR, ROLES, UNKNOWN, Entry
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.catalog.store import Catalog
from lifesearch.core.budget import Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime

Item = TypeVar("Item")

NO_DEADLINE = Budget(timeout=0)
_LARGEST_BATCH = 200
_CHECKED = (
    *("id", "rule", "kind", "label", "depth", "period", "dx", "dy", "apgcode"),
    *("population", "width", "height"),
)


@dataclass(frozen=True)
class Audit:
    """`faults` pairs each entry that is wrong, as it was stored, with what is wrong with it.

    `trivial` holds your oscillators that are several objects, or have no cell of the full period.
    """

    checked: int
    faults: tuple[tuple[Entry, str], ...]
    complete: bool
    trivial: tuple[Entry, ...] = ()


def check_catalog(
    catalog: Catalog,
    *,
    repair: bool = False,
    budget: Budget = NO_DEADLINE,
    progress: OnProgress | None = None,
) -> Audit:
    """Derive every label and every link from father to child again. `repair` stores what was derived."""
    catalog.require_sound()
    entries = {each.id: each for each in catalog.entries()}
    families = (
        (each, [entries[key] for key in each.father_of if key in entries]) for each in entries.values()
    )
    checked, faults, trivial = 0, [], []
    try:
        with open_pool(budget, progress) as pool:
            for outcomes in pool.map(_faults_of, ((batch,) for batch in batches(families))):
                for stored, derived, fault in filter(None, outcomes):
                    if derived and derived.one_object is False and derived.id not in shipped_entries():
                        trivial.append(derived)
                    if fault:
                        faults.append((stored, fault))
                    if fault and repair and derived:
                        catalog.put([derived], replacing=[stored.id])
                checked += len(outcomes)
                pool.report(Progress("checking", checked, len(entries), "entries"))
    except OutOfTime:
        return Audit(checked, tuple(faults), complete=False, trivial=tuple(trivial))
    return Audit(checked, tuple(faults), complete=True, trivial=tuple(trivial))


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Small at first, so that a few hard patterns are shared out; then large, since each costs a commit."""
    items, given = iter(items), 0
    while batch := list(islice(items, min(given // 20 + 1, _LARGEST_BATCH))):
        given += len(batch)
        yield batch


def _faults_of(families: list[tuple[Entry, list[Entry]]]) -> list[tuple[Entry, Entry | None, str] | None]:
    return [_fault(*family) for family in families]


def _fault(stored: Entry, children: list[Entry]) -> tuple[Entry, Entry | None, str] | None:
    try:
        # An earlier release stored this label with no depth, and then there is nothing to test.
        derived = derived_again(stored, trusted=ROLES if stored.depth else (*ROLES, NO_ANCESTOR))
        strangers = [child.id for child in children if not becomes(derived, child)]
    except InputError as error:
        return stored, None, f"its cells cannot be read: {error}"
    was, now = _verdicts(stored), _verdicts(derived)
    faults = [f"{key} is {now[key]}, not {was[key]}" for key in was if was[key] != now[key]]
    # An earlier release did not store these two, which is no fault.
    if stored.one_object not in (None, derived.one_object):
        faults.append(f"one_object is {derived.one_object}, not {stored.one_object}")
    elif stored.one_object and stored.neighbourhoods != derived.neighbourhoods:
        faults.append("it works in other rules than were stored")
    faults += [f"it does not become {each}" for each in strangers]
    derived = replace(derived, father_of=tuple(each for each in derived.father_of if each not in strangers))
    return (stored, derived, "; ".join(faults)) if faults or derived.one_object is False else None


def _verdicts(entry: Entry) -> dict[str, object]:
    fate = entry.fate or {}
    # An unproved fate's generation is only how far it was watched.
    keys = ("kind", "period", "generation") if fate.get("proved") else ("kind", "period")
    told = [str(fate[key]) for key in keys if fate.get(key) is not None]
    return {**{key: getattr(entry, key) for key in _CHECKED}, "fate": " ".join(told) or UNKNOWN}
