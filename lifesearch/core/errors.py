"""The errors that lifesearch raises on purpose. Each message is one line that names the cause."""


class LifeSearchError(Exception):
    """Something failed that the user can act on: a full disk, a crashed solver, a damaged catalog."""


class InputError(LifeSearchError, ValueError):
    """A pattern, rule, size or option that makes no sense, or lies past a stated limit."""


class InputWarning(UserWarning):
    """Part of an input was not used, such as a second pattern. The rest was read."""


class CheckError(LifeSearchError):
    """The independent check disagreed with a fast method, so its result was withheld."""


class ProofError(LifeSearchError):
    """The result stands, but the checker's formula cannot say it, so it has no proof."""
