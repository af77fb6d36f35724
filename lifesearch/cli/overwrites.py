"""Refusing, before a command starts, to write one of its files over another."""

import os
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import lifesearch
from lifesearch.check.folders import files_in_proof

_INPUTS = ("pattern", "patterns", "file")
_OUTPUTS = {
    "output": "-o",
    "path_option": "-o",
    "dimacs": "--dimacs",
    "checkpoint": "--checkpoint",
    "path": "the export",
}
_INPUT, _CATALOG = "the input", "the catalog itself"
# Naming the input after -o asks for it to be replaced, as when a long run is carried on in its own file.
_HARMLESS = {"-o", _INPUT}


class _Use(NamedTuple):
    role: str
    path: Path


def refuse_overwrites(given: Mapping[str, Any]) -> None:
    """`given` holds a command's arguments and options."""
    if not (written := list(_written(given))):
        return
    arguments = (given.get(name) or () for name in _INPUTS)
    inputs = [each for value in arguments for each in (value if isinstance(value, tuple) else [value])]
    kept = [_Use(_INPUT, Path(each)) for each in inputs if os.path.lexists(each)]
    kept += [_Use(f"the {name}", Path(given[name])) for name in ("mask", "background") if given.get(name)]
    kept.append(_Use(_CATALOG, lifesearch.Catalog.path_for(given.get("catalog"))))
    # A folder may hold thousands of proofs, and those need not be compared with each other.
    named = [each for each in written if each.role != "--proof"]
    for one, other in product(written, [*kept, *named]):
        if one.role != other.role and {one.role, other.role} != _HARMLESS and _is_same(one.path, other.path):
            raise lifesearch.InputError(
                f"{one.role} would overwrite {other.path}, which is {_use(other.role)}"
            )


def _use(role: str) -> str:
    return f"a file of {role}" if role.startswith("-") else role


def _written(given: Mapping[str, Any]) -> Iterator[_Use]:
    yield from (_Use(role, Path(given[name])) for name, role in _OUTPUTS.items() if given.get(name))
    if folder := given.get("proof"):
        yield from (_Use("--proof", each) for each in (folder, *files_in_proof(folder)))


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and one.is_file()
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
