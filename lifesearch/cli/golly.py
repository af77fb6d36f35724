"""`lifesearch golly`."""

import hashlib
import os
import sys
from pathlib import Path

import click

import lifesearch
from lifesearch.cli import options

_BLANK = b"local installation = nil"


@click.command(short_help="Install a script that runs father and classify from Golly.")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@options.timeout
@options.catalog
@options.no_save
@click.option("--force", is_flag=True, help="Replace a lifesearch.lua that you wrote or changed.")
def command(folder: Path | None, timeout: float, catalog: Path | None, no_save: bool, force: bool) -> None:
    """Install lifesearch.lua in FOLDER, by default Scripts in Golly's data folder, and print its path.

    In Golly, the script finds an ancestor of the selection or classifies it, and puts the answer in a new
    layer. It runs this installation of lifesearch, with the timeout and the catalog that are chosen here.

    \b
    Examples:
      lifesearch golly
      lifesearch golly my-scripts --timeout 30
    """
    lifesearch.Budget(timeout=timeout)  # A bad timeout is refused here, and not later in Golly.
    chosen = [f"--timeout={timeout:g}", f"--catalog={lifesearch.Catalog.path_for(catalog).absolute()}"]
    script = _signed(_script([*chosen, "--no-save"] if no_save else chosen))
    path = (folder or _golly_data() / "Scripts").absolute() / "lifesearch.lua"
    if path.exists() and not force and not _is_as_installed(path.read_bytes()):
        raise lifesearch.InputError(
            f"{path} is your own, or you have changed it: name another folder, or replace it with --force"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with click.open_file(path, "wb", atomic=True) as file:
        file.write(script)
    click.echo(os.fsencode(path))
    click.echo("Installed. In Golly, select some cells and open that file with File > Run Script.", err=True)


def _golly_data() -> Path:
    import platformdirs

    if sys.platform in ("darwin", "win32"):
        return platformdirs.user_data_path("Golly", appauthor=False, roaming=True)
    return Path.home() / ".golly"


def _script(chosen: list[str]) -> bytes:
    here = Path(__file__).absolute().parent
    lines = [
        "local installation = {",
        f"    python = {_lua_string(sys.executable)},",
        f"    runner = {_lua_string(str(here / 'golly_runner.py'))},",
        f"    options = {{{', '.join(map(_lua_string, chosen))}}},",
        "}",
    ]
    return (here / "golly.lua").read_bytes().replace(_BLANK, "\n".join(lines).encode())


def _lua_string(text: str) -> str:
    # On Windows, Lua hands its commands to the system in the ANSI code page.
    data = text.encode("mbcs", "replace") if sys.platform == "win32" else os.fsencode(text)
    escaped = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03}" for byte in data)
    return f'"{"".join(escaped)}"'


def _signed(script: bytes) -> bytes:
    """The first line holds a digest of the rest, by which a later install tells that nobody changed it."""
    return f"-- Installed by lifesearch golly: {hashlib.sha256(script).hexdigest()[:16]}\n".encode() + script


def _is_as_installed(data: bytes) -> bool:
    return data == _signed(data.partition(b"\n")[2])
