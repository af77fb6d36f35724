"""Compiling a kernel into bytes that `link` can load in a later process."""

import re
from collections.abc import Iterator
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import serialize
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from lifesearch.jit.decorator import allocates, for_python, kernel
from lifesearch.jit.kernels import Signature
from lifesearch.jit.link import RESULTS, STANDALONE, WITH_NUMBA, leaves_of

_WORD = ir.IntType(64)
# The words after the header of a PyArrayObject, in numpy's C interface.
_DATA, _DIMENSIONS, _SHAPE, _STRIDES = range(4)
# LLVM's own functions become instructions, except those that become calls to a mathematical library.
_BUILT_IN = re.compile(r"llvm\.(?!pow|exp|log|ldexp|frexp|a?sin|a?cos|a?tan)")


def build(function: Any, signature: Signature) -> bytes:
    wanted = tuple(map(_numba_type, signature))
    is_plain = float not in leaves_of(signature)
    if is_plain and not allocates(function) and (code := _standalone_code(function, signature)):
        return b" ".join([STANDALONE, code])
    dispatcher = for_python(function)
    dispatcher.compile(wanted)
    compiled = dispatcher.overloads[wanted]
    _require_portable(compiled)
    return b" ".join([WITH_NUMBA, numba.__version__.encode(), serialize.dumps(compiled._reduce())])


def _numba_type(kind: Any) -> Any:
    if kind is int or kind is float:
        return types.int64 if kind is int else types.float64
    if len(kind) == 2:
        return types.BaseTuple.from_types(list(map(_numba_type, kind[1])), kind[0])
    dtype, dimensions, is_contiguous = kind
    return types.Array(numba.from_dtype(dtype), dimensions, "C" if is_contiguous else "A")


def _require_portable(compiled: Any) -> None:
    if compiled.library.has_dynamic_globals:
        raise ValueError("the kernel holds an address that only this process has")


def _standalone_code(function: Any, signature: Signature) -> bytes | None:
    """The symbol, the result's type and the object file of an entry that takes arrays by their addresses.

    None if the code needs any symbol from outside, since calling one that is missing would crash.
    """
    wanted, count = types.Tuple(list(map(_numba_type, signature))), len(leaves_of(signature))

    def unpack(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        words = (builder.extract_value(arguments[0], place) for place in range(count))
        return _value(target, builder, wanted, words)

    def _unpacked(_context: Any, words: Any) -> Any:
        return wanted(words), unpack

    unpacked = intrinsic(_unpacked)
    entry: Any = kernel()(lambda words: function(*unpacked(words)))
    entry.compile((types.UniTuple(types.int64, count),))
    (compiled,) = entry.overloads.values()
    _require_portable(compiled)
    module, result = (
        binding.parse_assembly(compiled.library.get_llvm_str()),
        str(compiled.fndesc.restype).encode(),
    )
    outside = [each.name for each in (*module.functions, *module.global_variables) if each.is_declaration]
    if result not in RESULTS or not all(map(_BUILT_IN.match, outside)):
        return None
    _, _, (machine_code, _) = compiled.library.serialize_using_object_code()
    return b" ".join([compiled.fndesc.mangled_name.encode(), result, machine_code])


def _value(target: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    """A number or an array from the next word, or a tuple from as many as it has leaves."""
    if isinstance(kind, types.BaseTuple):
        return target.make_tuple(builder, kind, [_value(target, builder, each, words) for each in kind])
    word = next(words)
    if not isinstance(kind, types.Array):
        return word

    def read(address: Any, place: int) -> Any:
        return builder.load(builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [_WORD(place)]))

    fields = builder.add(word, _WORD(object.__basicsize__))
    array, item = target.make_array(kind)(target, builder), target.get_data_type(kind.dtype)
    populate_array(
        array,
        data=builder.inttoptr(read(fields, _DATA), item.as_pointer()),
        shape=[read(read(fields, _SHAPE), axis) for axis in range(kind.ndim)],
        strides=[read(read(fields, _STRIDES), axis) for axis in range(kind.ndim)],
        itemsize=target.get_abi_sizeof(item),
        meminfo=None,
    )
    return array._getvalue()
