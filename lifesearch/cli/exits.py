"""Exit statuses, and the one line that goes with a bad one."""

import click

from lifesearch.core.text import printable

ANSWERED, FAILURE, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130


def complain(message: str) -> None:
    click.echo(f"lifesearch: {printable(message)}", err=True)
