"""A 64x64 block of cells as one value in a kernel: a vector of 64 words, a row each, with x = 0 lowest.

numba has no vector type, so this adds one. LLVM spreads it over the processor's widest registers, where
a tile stays for several generations. Sheets have `&`, `|`, `^`, `~`, and `<<` and `>>` to move sideways.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from lifesearch.simulate.tile_arrays import SIDE

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, SIDE)
_ZERO = ir.Constant(_VECTOR, None)


class _SheetType(types.Type):  # type: ignore[misc]
    pass


class _SheetModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, sheet_type: Any) -> None:
        super().__init__(manager, sheet_type, _VECTOR)


register_model(_SheetType)(_SheetModel)
_SHEET = _SheetType("Sheet")


def _instruction(signature: Any, emit: Callable[..., Any]) -> Any:
    """What numba wants of an intrinsic, given a function from the builder and the arguments to the result."""
    return signature, lambda _target, builder, _signature, arguments: emit(builder, *arguments)


def _lanes(numbers: Any) -> Any:
    return ir.Constant(ir.VectorType(ir.IntType(32), SIDE), list(numbers))


def _in_every_row(builder: Any, word: Any) -> Any:
    return builder.shuffle_vector(builder.insert_element(_ZERO, word, _WORD(0)), _ZERO, _lanes([0] * SIDE))


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [_VECTOR]), name)
    return builder.call(function, [vector])


def _address(target: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    data = target.make_array(array_type)(target, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _load(_context: Any, sheets: Any, index: Any) -> Any:
    def build(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_address(target, builder, sheets, *arguments), align=8)

    return _SHEET(sheets, types.int64), build


def _store(_context: Any, sheets: Any, index: Any, sheet: Any) -> Any:
    def build(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(target, builder, sheets, *arguments[:2]), align=8)

    return types.void(sheets, types.int64, _SHEET), build


def _above(_context: Any, sheet: Any) -> Any:
    lanes = _lanes(range(SIDE - 1, 2 * SIDE - 1))
    return _instruction(_SHEET(_SHEET), lambda builder, rows: builder.shuffle_vector(_ZERO, rows, lanes))


def _below(_context: Any, sheet: Any) -> Any:
    lanes = _lanes(range(1, SIDE + 1))
    return _instruction(_SHEET(_SHEET), lambda builder, rows: builder.shuffle_vector(rows, _ZERO, lanes))


def _filled(_context: Any, word: Any) -> Any:
    return _instruction(_SHEET(types.uint64), _in_every_row)


def _columns_used(_context: Any, sheet: Any) -> Any:
    def emit(builder: Any, rows: Any) -> Any:
        return _call(builder, "llvm.vector.reduce.or.v64i64", _WORD, rows)

    return _instruction(types.uint64(_SHEET), emit)


def _population(_context: Any, sheet: Any) -> Any:
    def emit(builder: Any, rows: Any) -> Any:
        counts = _call(builder, "llvm.ctpop.v64i64", _VECTOR, rows)
        return _call(builder, "llvm.vector.reduce.add.v64i64", _WORD, counts)

    return _instruction(types.int64(_SHEET), emit)


# `load(sheets, index)` and `store(sheets, index, sheet)` take a contiguous uint64 array of 64 columns.
load: Callable[[Any, Any], Any] = intrinsic(_load)
store: Callable[[Any, Any, Any], None] = intrinsic(_store)
# For each cell, the one above or below it.
above: Callable[[Any], Any] = intrinsic(_above)
below: Callable[[Any], Any] = intrinsic(_below)
filled: Callable[[Any], Any] = intrinsic(_filled)
columns_used: Callable[[Any], Any] = intrinsic(_columns_used)
population: Callable[[Any], int] = intrinsic(_population)


def _add_operator(function: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    # Typed and lowered directly: `overload` would compile a function for each use.
    @type_callable(function)  # type: ignore[untyped-decorator]
    def _typer(_context: Any) -> Any:
        return lambda left, right=None: _SHEET if left == _SHEET else None

    lower_builtin(function, *arguments)(_instruction(None, emit)[1])


def _sideways(name: str) -> Callable[..., Any]:
    return lambda builder, rows, places: getattr(builder, name)(rows, _in_every_row(builder, places))


_add_operator(operator.and_, (_SheetType, _SheetType), ir.IRBuilder.and_)
_add_operator(operator.or_, (_SheetType, _SheetType), ir.IRBuilder.or_)
_add_operator(operator.xor, (_SheetType, _SheetType), ir.IRBuilder.xor)
_add_operator(operator.invert, (_SheetType,), ir.IRBuilder.not_)
_add_operator(operator.lshift, (_SheetType, types.Integer), _sideways("shl"))
_add_operator(operator.rshift, (_SheetType, types.Integer), _sideways("lshr"))
