"""Gardens of Eden against what has been published."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from lifesearch import Budget, eden, father, orphan, prove, read, verify
from lifesearch.analysis.identity import patch_id
from lifesearch.catalog.shipped import shipped_part
from lifesearch.core.rule import LIFE

Outcomes = Iterator[tuple[str, object, object]]


def check_sweeps(data: Path) -> Outcomes:
    """Hartman, Heule, Kwekkeboom and Noels swept the same spaces."""
    found = eden("10x10", symmetry="C4", exhaustive=True)
    published = patch_id(read(data / "orphans/hhkn-10x10.rle").as_patch(), LIFE)
    yield "10x10 C4 is complete", found.complete, True
    yield (
        "it holds the published orphan",
        published in [patch_id(each, LIFE) for each in found.patterns],
        True,
    )
    yield "10x10 D8", eden("10x10", symmetry="D8").status, "none"
    yield "5x5", eden("5x5").status, "none"


def check_shrinking(data: Path) -> Outcomes:
    roomy = read(data / "orphans/flammenkamp-14x14.rle").as_patch()
    (small,), (sparse,) = (orphan(roomy, fewest=each, tries=2).patterns for each in ("defined", "live"))
    yield "--fewest live keeps fewer live cells", sparse.population < small.population, True
    (shrunk,) = orphan(read(data / "orphans/hhkn-10x10.rle").as_patch()).patterns
    yield "hhkn-10x10 comes down to 92 cells", shrunk.defined <= 92, True
    with tempfile.TemporaryDirectory() as folder:
        prove(shrunk, folder)
        yield "its proof is accepted", verify(folder, budget=Budget(timeout=0)).verified, True


def check_depths(data: Path) -> Outcomes:
    """`catalog check` takes the depths that ship on trust, so they are proved again here."""
    for entry in shipped_part("no-ancestors"):
        if entry.depth:
            status = father(entry.shape(), generations=entry.depth, budget=Budget(timeout=0)).status
            yield f"{entry.id} has no ancestor {entry.depth} back", status, "no-ancestor"
