"""The errors that lifesearch raises on purpose. Each message is one line that names the cause."""

import sys
import warnings


class LifeSearchError(Exception):
    """Something failed that the user can act on: a full disk, a crashed solver, a damaged catalog."""


class InputError(LifeSearchError, ValueError):
    """A pattern, rule, size or option that makes no sense, or lies past a stated limit."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class InputWarning(UserWarning):
    """Part of an input was not used, such as a second pattern. The rest was read."""


class CheckError(LifeSearchError):
    """The independent check disagreed with a fast method, so its result was withheld."""


class ProofError(LifeSearchError):
    """The result stands, but the checker's formula cannot say it, so it has no proof."""


def warn(message: str, category: type[Warning]) -> None:
    """Warn at the line that called the library, however deep in it this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "lifesearch":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
