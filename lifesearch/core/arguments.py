"""Hold arguments to their annotations, so that code behind the public names sees only Python's own values.

numpy's numbers become plain ones, which JSON and SQLite can store. A wrong type is refused by name.
Arrays are known by their `ndim`, since `--help` loads this module and must not wait for numpy.
"""

import inspect
import math
import os
import reprlib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import fields
from functools import cache, wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import (
    Any,
    BinaryIO,
    ParamSpec,
    Protocol,
    TextIO,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from lifesearch.core.box import Box
from lifesearch.core.errors import InputTypeError

P = ParamSpec("P")
R = TypeVar("R")


class AnyDocument(Protocol):
    """A Document, for the layers below the one that defines it."""

    def require_whole(self) -> None: ...


# What a command takes for a pattern. `catalog/public.py` loads it before the function is called.
Given: TypeAlias = str | os.PathLike[str] | AnyDocument
# The classes that an annotation allows, each with what stands in its brackets.
Kinds: TypeAlias = dict[Any, tuple[Any, ...]]
Loader: TypeAlias = Callable[[Any, Kinds, str], Any]

_NO_FIT = object()
_WORDS = {
    AnyDocument: "a Document",
    BinaryIO: "an open file",
    Callable: "a function",
    Iterable: "a list",
    NoneType: "None",
    Sequence: "a list",
    TextIO: "an open file",
    bool: "True or False",
    bytes: "bytes",
    float: "a number",
    int: "a whole number",
    os.PathLike: "a path",
    str: "text",
    tuple: "a pair",
}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """The function, with each argument held to its annotation."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        bound = bind(signature, function, args, kwargs)
        fit_arguments(bound)
        return function(*bound.args, **bound.kwargs)

    return call


def bind(
    signature: inspect.Signature, function: Callable[..., Any], args: Any, kwargs: Any
) -> inspect.BoundArguments:
    try:
        return signature.bind(*args, **kwargs)
    except TypeError as error:
        raise InputTypeError(f"{function.__qualname__}: {error}") from None


def fit_arguments(bound: inspect.BoundArguments, load: Loader | None = None) -> None:
    for name, value in bound.arguments.items():
        parameter = bound.signature.parameters[name]
        hint = parameter.annotation
        if parameter.kind is parameter.VAR_POSITIONAL:
            bound.arguments[name] = tuple(fitted(each, hint, name, load) for each in value)
        elif value is None and parameter.default in ("", ()):
            bound.arguments[name] = parameter.default
        elif hint not in (parameter.empty, Any):
            bound.arguments[name] = fitted(value, hint, name, load)


def fit_fields(instance: Any) -> None:
    """For the `__post_init__` of a frozen dataclass."""
    for field in fields(instance):
        object.__setattr__(
            instance, field.name, fitted(getattr(instance, field.name), field.type, field.name)
        )


def whole(value: Any, name: str) -> int:
    return value if type(value) is int else int(fitted(value, int, name))


def fitted(value: Any, hint: Any, name: str, load: Loader | None = None) -> Any:
    """The value as the annotation has it. `load` may first put another value in its place."""
    kinds = kinds_of(hint)
    if load:
        value = load(value, kinds, name)
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if type(value) in kinds and not kinds[type(value)] and type(value) is not Box:
        return value
    for kind, parts in kinds.items():
        if (fit := _as_kind(value, kind, parts, name, load)) is not _NO_FIT:
            return fit
    *others, last = dict.fromkeys(_WORDS.get(each) or _with_article(each.__name__) for each in kinds)
    wanted = f"{', '.join(others)} or {last}" if others else last
    is_short = value is None or isinstance(value, str | Real | tuple)
    given = reprlib.repr(value) if is_short else _with_article(type(value).__name__)
    is_grid = AnyDocument in kinds and _is_row(value)
    raise InputTypeError(f"{name} must be {wanted}, not {given}{': use Pattern.from_grid' * is_grid}")


@cache
def kinds_of(hint: Any) -> Kinds:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return {get_origin(each) or each: get_args(each) for each in options}


def _as_kind(value: Any, kind: Any, parts: tuple[Any, ...], name: str, load: Loader | None) -> Any:
    if kind is int and isinstance(value, Real):
        is_whole = isinstance(value, Integral) or (math.isfinite(value) and value == math.floor(value))
        return math.floor(value) if is_whole else _NO_FIT
    if kind is float and isinstance(value, Real):
        return value if isinstance(value, int) else float(value)
    if kind is bool and isinstance(value, int | None):
        return bool(value)
    if kind in (BinaryIO, TextIO):
        return value if hasattr(value, "read") or hasattr(value, "write") else _NO_FIT
    if kind in (tuple, Box):
        parts = parts or (int,) * 4
        if not _is_row(value) or len(value) != len(parts):
            return _NO_FIT
        members = [fitted(*each, f"each part of {name}", load) for each in zip(value, parts, strict=True)]
        return Box(*members) if kind is Box else tuple(members)
    if kind in (Iterable, Sequence):
        return _as_several(value, kind, parts[0], f"each of {name}", load)
    return value if kind is not AnyDocument and isinstance(value, kind) else _NO_FIT


def _as_several(value: Any, kind: Any, hint: Any, name: str, load: Loader | None) -> Any:
    if isinstance(value, range) and hint is int:
        return value  # It may be far too long to list.
    # One path or pattern stands for a list of one, and is never taken apart into letters or cells.
    alone = tuple(each for each in kinds_of(hint) if each not in (tuple, AnyDocument))
    if isinstance(value, alone):
        value = [value]
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return _NO_FIT
    members = (fitted(each, hint, name, load) for each in value)
    return list(members) if kind is Sequence or isinstance(value, Collection) else members


def _is_row(value: Any) -> bool:
    return isinstance(value, tuple | list) or hasattr(value, "ndim")


def _with_article(name: str) -> str:
    return f"{'an' if name.startswith((*'AEIOUaeiou', 'nd')) else 'a'} {name}"
