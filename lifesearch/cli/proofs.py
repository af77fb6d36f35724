"""The folder of `--proof`, which must never hold an earlier run's proof as if it were this one's."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path

from lifesearch.check.proof import check_folder, put_back, set_aside
from lifesearch.cli.saving import note
from lifesearch.core.errors import InputError


def folder_of(proof: Path, number: int) -> Path:
    """Where a run's first, second or later proof goes."""
    return proof if number == 1 else proof / str(number)


@contextmanager
def clearing(proof: Path | None) -> Iterator[None]:
    """Around a search: refuse a folder that will not do, and move its earlier proofs aside.

    They move first, because the search may be killed. Only bad input leaves everything as it was.
    """
    moved: dict[Path, Path] = {}
    if proof:
        check_folder(proof)
        later = takewhile(Path.is_dir, (folder_of(proof, number) for number in count(2)))
        moved = {folder: place for folder in (proof, *later) if (place := set_aside(folder))}
    try:
        yield
    except InputError:
        for folder in list(moved):
            put_back(moved.pop(folder), folder)
        raise
    finally:
        for folder, place in moved.items():
            note(f"the proof that was in {folder} is now in {place}")
