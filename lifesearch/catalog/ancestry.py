"""What the catalog has stored about a pattern's past, for `classify` to mention."""

from typing import NamedTuple

from lifesearch.analysis.identity import patch_id
from lifesearch.catalog.entry import GARDEN_OF_EDEN, Entry
from lifesearch.catalog.store import Catalog
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.status import Status
from lifesearch.formats.document import Document

# No stored orphan is larger, and a patch's id costs a sort of all its cells.
_LARGEST_PATCH = 128 * 128


class Past(NamedTuple):
    """In the terms of `father`: an ancestor was found so many generations back, or there is none."""

    status: str
    generations: int | None
    entry: Entry


def past_of(catalog: Catalog, entry: Entry | None, document: Document | None, rule: Rule) -> Past | None:
    """The strongest that is known of a pattern's `entry`, or of a patch that its `document` fills."""
    patches = (catalog.get(patch_id(each, rule)) for each in (_patches(document, rule) if document else ()))
    lacking = [each for each in (entry, *patches) if each and each.lack_in_words]
    if proved := min(lacking, key=lambda each: (each.label != GARDEN_OF_EDEN, not each.depth), default=None):
        return Past(proved.label, 1 if proved.label == GARDEN_OF_EDEN else proved.depth, proved)
    return Past(Status.FOUND, 1, entry) if entry and catalog.has_father(entry.id) else None


def _patches(document: Document, rule: Rule) -> set[Patch]:
    # A patch's id leaves out its place, which matters between walls.
    if rule.topology.has_walls or document.box.area > _LARGEST_PATCH:
        return set()
    return {document.as_patch(), Patch.from_pattern(document.pattern)}
