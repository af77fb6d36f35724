"""From cells to a catalog entry."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from lifesearch.analysis.finding import Finding
from lifesearch.analysis.identify import conclude, identify, on_grid
from lifesearch.analysis.identity import patch_id, pattern_id, thinnest_phases
from lifesearch.analysis.results import Classification, Kind
from lifesearch.catalog.entry import GARDEN_OF_EDEN, PATCH, PERIODIC_KINDS, Entry, Find
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.rle import to_rle


def entries_of(
    finding: Finding,
    origin: str | None,
    command: str | None,
    seed: int | None,
    look_up: Callable[[str], Entry | None] = lambda entry_id: None,
) -> list[Entry]:
    shapes, rule, parent = finding.shapes, finding.rule, None
    if finding.given:
        parent = look_up(describe(finding.given, rule).id)
        origin = "find" if parent and parent.is_own_find else finding.origin
    find = Find(origin or finding.origin, command, seed, to_rle(finding.soup, rule) if finding.soup else None)
    if len(shapes) > 1:
        return [replace(each, finds=(find,)) for each in describe_chain(shapes, rule)]
    entry = describe(shapes[0], rule, finding.classification, finding.label)
    comments = (f"Derived from {parent.title}.",) if parent and parent.id != entry.id else ()
    return [replace(entry, finds=(find,), depth=finding.depth, comments=comments)]


def describe(
    shape: Pattern | Patch, rule: Rule, classification: Classification | None = None, label: str | None = None
) -> Entry:
    """An entry with no credit or history. The label is taken on trust.

    Without a classification the pattern gets only the quick look, which needs no compiler.
    """
    if isinstance(shape, Patch):
        return _describe_patch(shape, rule, label)
    shape = on_grid(shape, rule)
    found = classification or identify(shape, rule)
    phases = thinnest_phases(shape, rule, found.period or 1)
    kind = str(found.kind)
    one_object = found.is_one_object if found.kind is Kind.OSCILLATOR else None
    return Entry(
        id=pattern_id(phases, rule),
        rule=str(rule),
        kind=kind,
        label=kind if kind in PERIODIC_KINDS or not label else label,
        period=found.period,
        dx=found.dx,
        dy=found.dy,
        apgcode=found.apgcode,
        population=phases[0].population,
        width=phases[0].box.width,
        height=phases[0].box.height,
        fate={**found.fate.to_json(), "kind": str(found.fate.kind)} if found.fate else None,
        rle=to_rle(phases[0], rule),
        one_object=one_object,
        neighbourhoods=f"{found.neighbourhoods:x}" if one_object else None,
    )


def describe_chain(shapes: Sequence[Pattern | Patch], rule: Rule) -> list[Entry]:
    """Entries for successive generations, the oldest first, each linked to the next."""
    labels = [*["ancestor"] * len(shapes), "father", "target"][-len(shapes) :]
    entries: list[Entry] = []
    for shape, label in zip(shapes[::-1], labels[::-1], strict=True):
        # If the quick look could not tell what a pattern becomes, it cannot tell for its father either.
        is_hopeless = bool(entries) and entries[0].kind == Kind.UNKNOWN
        found = conclude(shape, rule, None) if is_hopeless and isinstance(shape, Pattern) else None
        entries.insert(0, describe(shape, rule, found, label))
    if isinstance(shapes[-1], Patch) and rule.topology.has_walls:
        # A patch's id leaves out its place, and between walls it may have a father in one place only.
        return entries
    linked = [
        father if father.id == child.id else replace(father, father_of=(child.id,))
        for father, child in pairwise(entries)
    ]
    return [*linked, entries[-1]]


def _describe_patch(patch: Patch, rule: Rule, label: str | None) -> Entry:
    # On a bounded grid a patch keeps its rectangle, which may be the whole grid.
    patch = patch.trimmed() if patch.defined and rule.topology.is_plane else patch
    return Entry(
        id=patch_id(patch, rule),
        rule=str(rule),
        kind=GARDEN_OF_EDEN if label == GARDEN_OF_EDEN else PATCH,
        label=label or PATCH,
        population=patch.population,
        width=patch.box.width,
        height=patch.box.height,
        defined=patch.defined,
        rle=to_rle(patch, rule),
    )
