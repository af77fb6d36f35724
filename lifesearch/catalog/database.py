"""The SQLite file: its schema, and everything that can go wrong with it.

Each entry is stored whole as its exported line of JSON; the other columns and tables only index it.
Writes are short exclusive transactions under SQLite's rollback journal, so a kill or a full disk leaves
the last committed state, many processes can share a file, and the catalog stays one file to copy.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lifesearch.core.errors import LifeSearchError

APPLICATION_ID = int.from_bytes(b"LIFE")
SCHEMA_VERSION = 1

ENTRY_COLUMNS = """
    id TEXT PRIMARY KEY, rule TEXT NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL, period INTEGER,
    population INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL, name TEXT, apgcode TEXT,
    origins TEXT NOT NULL, names TEXT NOT NULL, line TEXT NOT NULL
"""
_SCHEMA = (
    f"CREATE TABLE entries ({ENTRY_COLUMNS})",
    "CREATE INDEX entries_by_kind ON entries (rule, kind, period, population, width, height, id)",
    "CREATE TABLE names (name TEXT, id TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID",
    "CREATE TABLE links (child TEXT, father TEXT, PRIMARY KEY (child, father)) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)

_HEADER_FIELDS = ("application_id", "user_version")
# Reading every page of a larger file would slow each command; `catalog check` does it on request.
_CHECKED_ON_OPENING_BYTES = 16 * 2**20
# SQLite's own wait is deaf to Ctrl-C, so it is kept short and repeated.
_BUSY_SECONDS, _PATIENCE_SECONDS = 0.1, 120


class CatalogError(LifeSearchError):
    """The catalog cannot be read or written."""


class Database:
    """Opening refuses a file that is not a sound catalog. The first write makes a missing one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._on_disk = self._has_our_header()
        self._connection = self._connect(path if self._on_disk else None)
        try:
            if self._on_disk and path.stat().st_size <= _CHECKED_ON_OPENING_BYTES:
                self.require_sound("quick_check")
            if self._on_disk and not self._version():
                # The process that began the file was killed, and its work has just been rolled back.
                self._connection.close()
                self._connection, self._on_disk = self._connect(None), False
            if not self._on_disk:
                self._create_schema()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """Every row at once, so that a slow reader of the output never holds up a writer."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise self._explain(error) from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which is on the disk when the block ends."""
        if not self._on_disk:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise CatalogError(f"cannot write the catalog {self.path}: {error.strerror}") from None
            self._has_our_header()
            connection = self._connect(self.path)
            self._connection.close()
            self._connection, self._on_disk = connection, True
        try:
            self.run("BEGIN EXCLUSIVE")
            if not self._version():
                # Committed alone, so that the header is on the disk before any page of entries can be.
                self._create_schema()
                self.run("COMMIT")
                self.run("BEGIN EXCLUSIVE")
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.run("ROLLBACK")

    def require_sound(self, check: str = "integrity_check") -> None:
        if self.run(f"PRAGMA {check}(1)") != [("ok",)]:
            raise self.damaged()

    def damaged(self) -> CatalogError:
        return CatalogError(
            f"the catalog {self.path} is damaged and was left untouched; move it away or use --catalog"
        )

    def close(self) -> None:
        self._connection.close()

    def _has_our_header(self) -> bool:
        """False if there is no file yet. Any other program's file is refused."""
        try:
            if not self.path.stat().st_size:
                return False
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise CatalogError(f"cannot read the catalog {self.path}: {error.strerror}") from None
        if not self.path.is_file() or not os.access(self.path, os.R_OK):
            raise CatalogError(f"cannot read the catalog {self.path}: it is not a readable file")
        # Only SQLite may open the file, because closing it in any other way drops every lock that this
        # process holds on it. `immutable` keeps SQLite from recovering somebody else's database, and
        # `writable_schema` lets it read the header of a file that a commit has yet to lengthen.
        try:
            with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?immutable=1", uri=True)) as peek:
                peek.execute("PRAGMA writable_schema = ON")
                owner, version = (peek.execute(f"PRAGMA {each}").fetchone()[0] for each in _HEADER_FIELDS)
        except sqlite3.Error:
            owner = None
        if owner != APPLICATION_ID:
            raise CatalogError(
                f"{self.path} is not a lifesearch catalog, or is damaged; it was left untouched"
            )
        self._refuse_newer(version)
        return True

    def _version(self) -> int:
        version: int = self.run("PRAGMA user_version")[0][0]
        self._refuse_newer(version)
        return version

    def _refuse_newer(self, version: int) -> None:
        if version > SCHEMA_VERSION:
            raise CatalogError(
                f"the catalog {self.path} comes from a newer lifesearch and was left untouched; upgrade"
            )

    def _create_schema(self) -> None:
        for statement in _SCHEMA:
            self.run(statement)

    def _connect(self, path: Path | None) -> sqlite3.Connection:
        try:
            return sqlite3.connect(
                path.absolute() if path else ":memory:", timeout=_BUSY_SECONDS, isolation_level=None
            )
        except sqlite3.Error as error:
            raise self._explain(error) from None

    def _explain(self, error: sqlite3.Error) -> CatalogError:
        causes = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_READONLY: "it or its folder is read-only",
            sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only",
            sqlite3.SQLITE_BUSY: "another program keeps it locked",
            sqlite3.SQLITE_TOOBIG: "the pattern is too large",
        }
        cause = causes.get(_code(error))
        return CatalogError(f"cannot use the catalog {self.path}: {cause}") if cause else self.damaged()


def _code(error: sqlite3.Error) -> int:
    """The primary result code. The module's own errors, such as text that is not UTF-8, have none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
