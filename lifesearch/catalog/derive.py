"""Entries worked out from their cells alone, whatever a file says of them. Call these in workers."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch.analysis.classify import DEFAULT_GENERATIONS, classify_here
from lifesearch.analysis.identity import pattern_id, thinnest_phases
from lifesearch.catalog.describe import describe
from lifesearch.catalog.entry import GARDEN_OF_EDEN, NO_ANCESTOR, ROLES, UNKNOWN, Entry, Find
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.check.refutations import has_no_ancestor
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, EDEN_PADDING, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.reading import parse
from lifesearch.simulate import plain

# A large pattern is followed for fewer generations, so that one file cannot hold up a whole import.
_CELL_GENERATIONS, _FEWEST_GENERATIONS = 10**7, 1000
_MOST_GENERATIONS = 10**7
_PADDINGS = (EDEN_PADDING, 4 * EDEN_PADDING)
_LARGEST_ORPHAN_AREA, _LARGEST_HINTED_AREA = 250_000, 1000
_EDEN_WORDS = re.compile(r"gardens?.of.eden|orphan|\bgoe\b", re.IGNORECASE)


def entry_of(document: Document, find: Find) -> Entry:
    """With the document's name and credit."""
    rule, hinted = document.rule, _hints_at_eden(document)
    if (document.is_patch or hinted) and _lacks_ancestor(document.as_patch(), rule):
        entry = describe(document.as_patch(), rule, label=GARDEN_OF_EDEN)
    elif document.is_patch:
        entry = describe(document.as_patch(), rule)
    else:
        pattern = document.pattern
        found = classify_here(pattern, rule, _patience(pattern))
        is_eden = hinted and not found.period and _lacks_ancestor(pattern, rule)
        entry = describe(pattern, rule, found, GARDEN_OF_EDEN if is_eden else None)
    names, authors = (tuple(filter(None, [each])) for each in (document.name, document.author))
    return replace(entry, names=names, authors=authors, comments=document.comments, finds=(find,))


def derived_again(claimed: Entry, trusted: tuple[str, ...] = ROLES) -> Entry:
    """The same credit and history, with facts that were found afresh. What was not claimed is not sought.

    A label in `trusted` is kept without a test.
    """
    document = parse(claimed.rle)
    rule = document.rule
    shape = document.as_pattern() if claimed.defined is None else document.as_patch()
    label, depth = claimed.label if claimed.label in trusted else None, None
    if GARDEN_OF_EDEN in (claimed.label, claimed.kind) and _lacks_ancestor(shape, rule):
        label = GARDEN_OF_EDEN
    elif claimed.label == NO_ANCESTOR and _bears_out_depth(claimed, shape, rule):
        label, depth = NO_ANCESTOR, claimed.depth
    found = None
    if isinstance(shape, Pattern) and claimed.kind != UNKNOWN:
        generations = _generations_to_confirm(claimed) if claimed.kind else _patience(shape)
        found = classify_here(shape, rule, max(generations, 1))
    entry = describe(shape, rule, found, label)
    if _may_keep_fate(entry, claimed):
        entry = replace(entry, fate=claimed.fate)
    history = {key: getattr(claimed, key) for key in ("names", "authors", "comments", "finds", "father_of")}
    return replace(entry, **history, depth=depth)


def _hints_at_eden(document: Document) -> bool:
    """The test can take a solver minutes, so only a small pattern whose file suggests it is put to it."""
    words = " ".join([document.name, *document.comments])
    return document.box.area <= _LARGEST_HINTED_AREA and bool(_EDEN_WORDS.search(words))


def _patience(pattern: Pattern) -> int:
    return min(max(_CELL_GENERATIONS // (pattern.population + 1), _FEWEST_GENERATIONS), DEFAULT_GENERATIONS)


def _generations_to_confirm(claimed: Entry) -> int:
    fate = claimed.fate or {}
    period, generation, later_period = (
        max(each, 0) if isinstance(each, int) else 0
        for each in (claimed.period, fate.get("generation"), fate.get("period"))
    )
    if fate and not fate.get("proved"):
        return min(generation, _MOST_GENERATIONS)
    # A run ends at its proof, so a generous limit costs a true claim nothing.
    return min(max(4 * (period + generation + later_period), DEFAULT_GENERATIONS), _MOST_GENERATIONS)


def _may_keep_fate(derived: Entry, claimed: Entry) -> bool:
    """What is only observed depends on how long the pattern was watched, and on what ended the watch."""
    said, seen = claimed.fate or {}, derived.fate or {}
    if derived.kind != claimed.kind or derived.period or said.get("proved") or seen.get("proved"):
        return False
    return said.get("kind") in (seen.get("kind", UNKNOWN), UNKNOWN)


def becomes(father: Entry, child: Entry) -> bool:
    """Whether one step of plain simulation gives the child, in some position and orientation."""
    rule = Rule.parse(father.rule)
    before, wanted = father.shape(), child.shape()
    after = plain.step(before.live if isinstance(before, Patch) else before, rule)
    if isinstance(wanted, Pattern):
        return pattern_id(thinnest_phases(after, rule, child.period or 1), rule) == child.id
    grid = rule.topology
    box = Box(0, 0, grid.width, grid.height) if grid.is_finite else before.box.grown(1)
    for image in map(wanted.transformed, rule.transforms):
        room = [(0, side - 1) for side in image.states.shape]
        cells = np.pad(after.grid(box), room, "wrap" if grid.is_finite and grid.wraps else "constant")
        for row in sliding_window_view(cells, image.states.shape):
            if ((row == image.states) | (image.states == DONT_CARE)).all(axis=(1, 2)).any():
                return True
    return False


def _bears_out_depth(claimed: Entry, shape: Pattern | Patch, rule: Rule) -> bool:
    """A shipped depth is not proved again, which would add minutes to every check."""
    if not claimed.depth or claimed.depth < 2:
        return False
    shipped = shipped_entries().get(claimed.id)
    if shipped and (shipped.rle, shipped.depth) == (claimed.rle, claimed.depth):
        return True
    # A claim that is past the checker's limits is not believed.
    with suppress(InputError):
        return _lacks_ancestor(shape, rule, claimed.depth)
    return False


def _lacks_ancestor(shape: Pattern | Patch, rule: Rule, generations: int = 1) -> bool:
    if isinstance(shape, Patch):
        return 0 < shape.box.area <= _LARGEST_ORPHAN_AREA and has_no_ancestor(shape, rule, generations)
    boxes = dict.fromkeys(rule.topology.padded(shape.box, each) for each in _PADDINGS)
    return any(
        box.area <= _LARGEST_ORPHAN_AREA
        and has_no_ancestor(Patch.from_pattern(shape, box), rule, generations)
        for box in boxes
    )
