"""Proof folders, which must never hold an earlier run's proof as if it were this one's."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from lifesearch.core.errors import InputError

FILES = PATTERN_FILE, FORMULA_FILE, PROOF_FILE = "pattern.rle", "formula.cnf", "proof.drat"
# Starts the comment in the pattern file that holds the claim's kind and fields.
CLAIM_TAG = "lifesearch claim"


def folder_of(proof: Path, number: int) -> Path:
    """Where a run's first, second or later proof goes."""
    return proof if number == 1 else proof / str(number)


def files_in_proof(proof: Path) -> list[Path]:
    """Every file that writing proofs in this folder could replace."""
    numbered = [each for each in proof.glob("[0-9]*") if each.name.isdigit()]
    return [each / name for each in (proof, *numbered) for name in FILES]


@contextmanager
def clearing(proof: Path, note: Callable[[str], None]) -> Iterator[None]:
    """Around a search: refuse a folder that will not do, and move its earlier proofs aside.

    They move first, because the search may be killed. Only bad input leaves everything as it was.
    """
    check_folder(proof)
    later = takewhile(Path.is_dir, (folder_of(proof, number) for number in count(2)))
    moved = {folder: place for folder in (proof, *later) if (place := set_aside(folder))}
    try:
        yield
    except InputError:
        for folder in list(moved):
            _put_back(moved.pop(folder), folder)
        raise
    finally:
        for folder, place in moved.items():
            note(f"the proof that was in {folder} is now in {place}")


def check_folder(folder: Path) -> None:
    """Refuse before a search the folder that could not be written after it, or only by losing a file."""
    existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"cannot write a proof in {folder}: {existing} is not a writable folder")
    taken = [folder / name for name in FILES if (folder / name).exists()]
    if taken and not _holds_proof(folder):
        raise InputError(f"a proof would overwrite {taken[0]}, which is not from one: use another folder")


def _holds_proof(folder: Path) -> bool:
    return (folder / PATTERN_FILE).is_file() and CLAIM_TAG.encode() in (folder / PATTERN_FILE).read_bytes()


def set_aside(folder: Path) -> Path | None:
    """Move the folder's proof, if any, to where it cannot pass for a new run's. Return that place."""
    if not _holds_proof(folder):
        return None
    # Every command loads this module, and `--help` should not wait for OpenSSL.
    import hashlib

    # The name comes from the claim, so that running a command again and again keeps one copy.
    place = folder / "earlier" / hashlib.sha256((folder / PATTERN_FILE).read_bytes()).hexdigest()[:8]
    place.mkdir(parents=True, exist_ok=True)
    _move(folder, place)
    return place


def _put_back(place: Path, folder: Path) -> None:
    """Undo `set_aside`."""
    _move(place, folder)
    with suppress(OSError):
        os.removedirs(place)


def _move(source: Path, target: Path) -> None:
    for name in FILES:
        if (source / name).exists():
            (source / name).replace(target / name)
