"""Entries as text: JSON lines, CSV, a folder of RLE, or the graph of who fathers whom."""

import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TextIO

from lifesearch.catalog.entry import Entry
from lifesearch.catalog.spreadsheet import write_csv
from lifesearch.core.errors import InputError
from lifesearch.core.files import replacing
from lifesearch.core.text import printable

# Starts the comment that carries the rest of an entry through an RLE file.
ENTRY_TAG = "lifesearch entry"
_LONGEST_NAME = 60


def export_entries(
    entries: Iterable[Entry], path: str | os.PathLike[str] | TextIO, format: str | None = None
) -> int:
    """Write a file, a folder or an open stream, and return how many entries that holds.

    `format` is jsonl, csv, graphml, or rle for a folder. By default the extension says, and none means rle.
    """
    place = Path(path) if isinstance(path, str | os.PathLike) else path
    format = format or (format_of(place) if isinstance(place, Path) else "jsonl")
    entries = related(entries) if format == "graphml" else list(entries)
    if not isinstance(place, Path):
        _writer(format)(entries, place)
    elif format == "rle":
        _write_folder(entries, place)
    else:
        writer = _writer(format)
        with (
            replacing(place) as draft,
            draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            writer(entries, file)
    return len(entries)


def format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if path.is_dir() or not extension:
        return "rle"
    if extension in ("json", "ndjson"):
        return "jsonl"
    if extension not in _WRITERS:
        raise InputError(f"cannot tell the format of {path}: use .jsonl, .csv, .graphml, or a folder for RLE")
    return extension


def related(entries: Iterable[Entry]) -> list[Entry]:
    """Those that have a father or a child among the others."""
    by_id = {each.id: each for each in entries}
    links = [(each.id, child) for each in by_id.values() for child in each.father_of if child in by_id]
    return [by_id[key] for key in dict.fromkeys(chain.from_iterable(links))]


def _writer(format: str) -> Callable[[list[Entry], TextIO], None]:
    if format == "rle":
        raise InputError("RLE is exported a file an entry: name a folder")
    if format not in _WRITERS:
        raise InputError(
            f"unknown format {format!r}: choose from {', '.join(_WRITERS)}, or rle with a folder"
        )
    return _WRITERS[format]


def _write_lines(entries: Iterable[Entry], file: TextIO) -> None:
    file.writelines(f"{each.to_line()}\n" for each in entries)


def _write_folder(entries: Iterable[Entry], folder: Path) -> None:
    from lifesearch.formats.reading import parse
    from lifesearch.formats.writing import to_text

    if folder.exists() and not folder.is_dir():
        raise InputError(f"RLE is exported to a folder, and {folder} is a file")
    folder.mkdir(parents=True, exist_ok=True)
    for entry in entries:
        rest = {
            key: value for key, value in entry.to_json().items() if key != "rle" and value not in (None, [])
        }
        document = replace(
            parse(entry.rle),
            name=entry.name or "",
            author=", ".join(entry.authors),
            comments=(*entry.comments, f"{ENTRY_TAG} {json.dumps(rest)}"),
        )
        words = re.findall(r"[a-z0-9]+", (entry.name or entry.label).lower().replace("'", ""))
        name = f"{'-'.join(words)[:_LONGEST_NAME] or entry.label}-{entry.id}.rle"
        (folder / name).write_text(to_text(document), "utf-8")


def _write_graph(entries: Iterable[Entry], file: TextIO) -> None:
    """An edge leads from each father to its child."""
    import networkx as nx

    by_id = {each.id: each for each in entries}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from(
        (each.id, child) for each in by_id.values() for child in each.father_of if child in by_id
    )
    for key, attributes in graph.nodes.items():
        entry = by_id[key]
        attributes.update(label=printable(entry.title), kind=entry.label, rule=entry.rule, rle=entry.rle)
        attributes.update(population=entry.population, width=entry.width, height=entry.height)
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.writelines(f"{line}\n" for line in nx.generate_graphml(graph))


_WRITERS = {"jsonl": _write_lines, "csv": write_csv, "graphml": _write_graph}
