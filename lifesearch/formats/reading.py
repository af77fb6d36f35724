"""The one way in for pattern files. The content tells the format, since extensions lie.

Each function takes a `rule` to use in place of the file's, which then need not be one that we can run.
"""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import IO, TypeAlias

from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.formats import apgcode, lif, macrocell, plaintext, rle, table
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line
from lifesearch.formats.pasted import lines_of

MAX_BYTES = 2**26

Reader: TypeAlias = Callable[[list[Line], Rule | str | None], Iterator[Document]]
Found: TypeAlias = tuple[str, bytes | InputError]

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_CHUNK = 2**20
# zipfile raises RuntimeError for encryption and for methods that it lacks, ValueError for bad offsets.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def read(path: str | PathLike[str], rule: Rule | str | None = None) -> Document:
    """The first pattern of a file."""
    return read_bytes(contents(Path(path)), str(path), rule)


def read_bytes(data: bytes, source_name: str, rule: Rule | str | None = None) -> Document:
    return next(documents_in(data, source_name, rule))


def parse(text: str, rule: Rule | str | None = None) -> Document:
    """The first pattern of a text."""
    return next(parse_all(text, rule))


def parse_all(text: str, rule: Rule | str | None = None) -> Iterator[Document]:
    """Each pattern of a text, and at least one. RLE and apgcodes may come several in a row."""
    lines = rle.unjoined(lines_of(text))
    return _reader_for(lines)(lines, rule)


def documents_in(data: bytes, source_name: str, rule: Rule | str | None = None) -> Iterator[Document]:
    """Each pattern of a file's bytes. Errors start with `source_name`."""
    if isinstance(rule, str):
        Rule.parse(rule)  # Its faults are not the file's.
    try:
        if data.startswith(_ZIP):
            raise InputError("this is a zip archive: unpack it, or give it to `catalog import`")
        if data.startswith(_GZIP):
            data = _unpacked(lambda: gzip.GzipFile(fileobj=io.BytesIO(data)))
        yield from parse_all(data.decode("utf-8-sig", "replace"), rule)
    except InputError as error:
        raise InputError(f"{source_name}: {error}") from None


def files_in(path: str | PathLike[str]) -> Iterator[Found]:
    """The name and the bytes, or the refusal, of a file, or of each file in a zip archive or a folder."""
    top = Path(path)
    if not top.is_dir():
        yield from _found_in_file(top)
        return
    for each in sorted(top.rglob("*")):
        if each.is_file() and not _is_hidden(each.relative_to(top).as_posix()):
            yield from _found_in_file(each)


def name_of(stream: IO[bytes]) -> str:
    """What a message calls an open file."""
    name = getattr(stream, "name", "<stdin>")
    return "standard input" if name in ("<stdin>", 0) else str(name)


def read_limited(stream: IO[bytes], source_name: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{source_name}: the file is past the limit of {MAX_BYTES >> 20} MiB")
    return data


def _reader_for(lines: list[Line]) -> Reader:
    for line in lines:
        if macrocell.is_signature(line):
            return macrocell.read_macrocell
        if rle.has_header(line):
            return rle.read_rle
    if version := next(filter(None, map(lif.version, lines)), None):
        return lif.read_life105 if version == "5" else lif.read_life106
    data = [line for line in lines if line.text and line.text[0] not in "#!"]
    if any(apgcode.is_apgcode(line.text) for line in data):
        return apgcode.read_apgcodes
    if lif.lists_cells(data):
        return lif.read_life106
    runs = [line for line in data if rle.resembles_data(line)]
    rows = [line for line in data if plaintext.resembles_row(line)]
    if any("$" in line.text or "!" in line.text for line in runs):
        return rle.read_rle
    if table.is_table(data) and not any(map(lif.starts_block, lines)):
        return table.read_table
    if runs and not set(runs) <= set(rows) and not any("." in line.text for line in rows):
        return rle.read_rle
    if rows:
        return lif.read_life105 if any(map(lif.starts_block, lines)) else plaintext.read_plaintext
    if data:
        raise data[0].error(
            f"{data[0].text[:40]!r} is not RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode"
        )
    if any(line.text.startswith("#MCell") for line in lines):
        raise InputError("MCell (.mcl) files are not supported: open it in Golly, and save it as RLE")
    raise InputError("there is no pattern here" + (", only comments" if any(x.text for x in lines) else ""))


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _unpacked(open_stream: Callable[[], io.BufferedIOBase | IO[bytes]]) -> bytes:
    try:
        # Measure first and keep nothing, so that refusing a huge stream takes no memory.
        with open_stream() as stream:
            fits = any(not stream.read(_CHUNK) for _ in range(MAX_BYTES // _CHUNK + 1))
        if fits:
            with open_stream() as stream:
                return stream.read()
    except _DAMAGE as error:
        raise InputError(f"the compressed data is damaged or cut short ({error})") from None
    raise InputError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part not in (".", "..") for part in name.split("/"))


def _found_in_file(path: Path) -> Iterator[Found]:
    try:
        if path.is_file() and zipfile.is_zipfile(path):
            yield from _found_in_zip(path)
        else:
            yield str(path), contents(path)
    except InputError as error:
        yield str(path), error


def _found_in_zip(path: Path) -> Iterator[Found]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise InputError(f"{path}: the zip archive is damaged ({error})") from None
    with archive:
        for member in archive.infolist():
            if member.filename.endswith("/") or _is_hidden(member.filename):
                continue
            name = f"{path}/{member.filename}"
            try:
                data = _unpacked(partial(archive.open, member))
            except InputError as error:
                yield name, InputError(f"{name}: {error}")
            else:
                yield name, data
