"""Exit statuses, and the one line that goes with a bad one or with a warning."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from lifesearch import InputWarning
from lifesearch.core.text import printable

ANSWERED, FAILURE, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130


def complain(message: str) -> None:
    click.echo(f"lifesearch: {printable(message)}", err=True)


@contextmanager
def telling_input_warnings(tell: Callable[[str], None]) -> Iterator[None]:
    """Each InputWarning is told once, even if its file is read twice or warnings are errors."""
    said: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if not issubclass(category, InputWarning):
            show_other(message, category, *place)
        elif str(message) not in said:
            said.add(str(message))
            tell(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
