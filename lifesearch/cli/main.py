"""The `lifesearch` command, and the one place where errors become exit codes."""

import gc
import importlib
import os
import sys
from typing import NoReturn

import click

from lifesearch import InputError, LifeSearchError
from lifesearch.cli.exits import BAD_INPUT, FAILURE, INTERRUPTED, complain

# Each is the `command` of the module with its name. Those modules load the library only when they
# run, which keeps `--help` and shell completion quick.
COMMANDS = (
    *("eden", "father", "orphan", "verify", "find", "classify", "census", "run", "show", "catalog"),
    "golly",
)
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"lifesearch.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # click would print an empty line and call this an abort.
            complain("interrupted")
            return INTERRUPTED


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="lifesearch", message="%(prog)s %(version)s")
def cli() -> None:
    """Run Conway's Life backwards: fathers, Gardens of Eden, oscillators and spaceships.

    \b
    Examples:
      lifesearch eden --size 10x10
      lifesearch father glider
      lifesearch classify 'b2o$2o$bo!'
    """


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status. A command returns its status, or None for 0."""
    try:
        status = cli.main(arguments, prog_name="lifesearch", standalone_mode=False, obj=arguments)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        complain(error.format_message())
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except LifeSearchError as error:
        complain(str(error))
        return BAD_INPUT if isinstance(error, InputError) else FAILURE
    except BrokenPipeError:
        return FAILURE
    except OSError as error:
        complain(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        return FAILURE
    except MemoryError:
        complain("out of memory")
        return FAILURE
    return int(status or 0)


def main() -> NoReturn:
    # The work is shared out by processes; BLAS threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, so collecting as often as Python does only slows the start.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = run(sys.argv[1:])
    # Without this, Python looks through all that is left for garbage as it exits.
    gc.freeze()
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on its way out, and would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
