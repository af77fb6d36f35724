"""The folder of `--proof`, which must never hold an earlier run's proof as if it were this one's."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path

from lifesearch.check.proof import check_folder, holds_proof, set_aside
from lifesearch.cli.saving import note
from lifesearch.core.errors import InputError


def folder_of(proof: Path, number: int) -> Path:
    """Where a run's first, second or later proof goes."""
    return proof if number == 1 else proof / str(number)


@contextmanager
def clearing(proof: Path | None) -> Iterator[None]:
    """Around a search: refuse a folder that will not do, and afterwards move its earlier proofs aside.

    However the search ends, they are not its answer. Only bad input leaves everything as it was.
    """
    if proof:
        check_folder(proof)
    try:
        yield
    except InputError:
        proof = None
        raise
    finally:
        if proof:
            later = takewhile(Path.is_dir, (folder_of(proof, number) for number in count(2)))
            for folder in [each for each in (proof, *later) if holds_proof(each)]:
                note(f"the proof that was in {folder} is now in {set_aside(folder)}")
