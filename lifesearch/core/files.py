"""Replacing a file in one step, so that a full disk, Ctrl-C or a power cut leaves the old one whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lifesearch.core.errors import LifeSearchError


class WriteError(LifeSearchError, OSError):
    """A file could not be written, and is as it was."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place when the block ends. A device is written directly."""
    real = real_path(path)
    if real.exists() and not real.is_file():
        yield path
        return
    try:
        with tempfile.TemporaryDirectory(prefix=".lifesearch-", dir=real.parent) as folder:
            yield (draft := Path(folder, path.name))
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}") from None


def real_path(path: Path) -> Path:
    # Before Python 3.13, Path.resolve raises RuntimeError for a link that loops.
    return Path(os.path.realpath(path))
