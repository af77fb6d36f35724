"""The best orphans and patches with no ancestor that `eden` has found in Life, beside the published ones."""

from collections.abc import Callable, Iterable, Sequence

from lifesearch.catalog.entry import GARDEN_OF_EDEN, Entry
from lifesearch.catalog.known import FEWEST_DEFINED, FEWEST_LIVE_IN_AN_ORPHAN
from lifesearch.core.rule import LIFE
from lifesearch.render.site_front import SiteRecord
from lifesearch.search.eden.known import SMALLEST_BOXES


def records(entries: Iterable[Entry]) -> list[SiteRecord]:
    """A patch that was only handed to a command is not ours, however small it is."""
    patches = [each for each in entries if each.defined and each.rule == str(LIFE)]
    ours = [each for each in patches if any(find.origin == "eden" for find in each.finds)]
    orphans = [each for each in ours if each.label == GARDEN_OF_EDEN]
    found = []
    for depth in sorted({each.depth for each in ours if each.depth}):
        title = "No grandfather" if depth == 2 else f"No ancestor {depth} back"
        lacking = [each for each in ours if each.depth == depth]
        found += _best(title, "defined cells", lacking, _defined, FEWEST_DEFINED.get(depth))
    found += _best("Garden of Eden", "live cells", orphans, _live, FEWEST_LIVE_IN_AN_ORPHAN)
    found += _best("Garden of Eden", "defined cells", orphans, _defined, FEWEST_DEFINED[1])
    for height, length in (box for box in SMALLEST_BOXES if box[0] < box[1]):
        strips = [each for each in orphans if min(each.width, each.height) == height]
        found += _best("Garden of Eden", f"length, {height} high", strips, _length, (length, "Steven Eker"))
    return found


def _best(
    title: str,
    measure: str,
    entries: Sequence[Entry],
    size: Callable[[Entry], int],
    published: tuple[int, str] | None,
) -> list[SiteRecord]:
    """One record, or none if there are no entries."""
    best = min(entries, key=size, default=None)
    return [SiteRecord(title, measure, best.id, size(best), *(published or (None, "")))] if best else []


def _live(entry: Entry) -> int:
    return entry.population


def _defined(entry: Entry) -> int:
    return entry.defined or 0


def _length(entry: Entry) -> int:
    return max(entry.width, entry.height)
