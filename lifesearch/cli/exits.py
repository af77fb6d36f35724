"""Exit statuses, and the one line that goes with a bad one or with a warning."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from lifesearch.core.errors import InputWarning
from lifesearch.core.text import printable

ANSWERED, FAILURE, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130


def complain(message: str) -> None:
    click.echo(f"lifesearch: {printable(message)}", err=True)


@contextmanager
def complaining_of_input() -> Iterator[None]:
    """Each InputWarning becomes one such line, even if its file is read twice or warnings are errors."""
    said: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if not issubclass(category, InputWarning):
            show_other(message, category, *place)
        elif str(message) not in said:
            from lifesearch.report.progress import status_line

            said.add(str(message))
            status_line.erase()
            complain(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
