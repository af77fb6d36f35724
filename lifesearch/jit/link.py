"""Loading the bytes that `build` made as a function that Python can call."""

import ctypes
import pickle
from functools import cache
from typing import Any

from llvmlite import binding

from lifesearch.jit.kernels import Function, Signature

# The first word of compiled code: whether it runs alone, or needs numba's runtime.
STANDALONE, WITH_NUMBA = b"alone", b"numba"
RESULTS: dict[bytes, Any] = {b"int64": ctypes.c_int64, b"float64": ctypes.c_double, b"none": ctypes.c_void_p}


def link(code: bytes, signature: Signature) -> Function:
    form, rest = code.split(b" ", 1)
    return _link_standalone(rest, signature) if form == STANDALONE else _link_with_numba(rest)


def leaves_of(signature: Signature) -> list[Any]:
    """The kinds of its arrays and numbers, with each named tuple replaced by its fields."""
    parts = (
        leaves_of(each[1]) if isinstance(each, tuple) and len(each) == 2 else [each] for each in signature
    )
    return [leaf for part in parts for leaf in part]


def _flat(arguments: tuple[Any, ...]) -> list[Any]:
    return [leaf for each in arguments for leaf in (_flat(each) if isinstance(each, tuple) else (each,))]


def _link_standalone(code: bytes, signature: Signature) -> Function:
    symbol, result_name, machine_code = code.split(b" ", 2)
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), _target().create_target_machine())
    linker.add_object_file(binding.ObjectFileRef.from_data(machine_code))
    linker.finalize_object()
    if not (address := linker.get_function_address(symbol.decode())):
        raise LookupError(symbol)
    # numba's functions write their result or an exception through pointers, and return a status.
    result_type = RESULTS[result_name]
    outputs = ctypes.POINTER(result_type), ctypes.POINTER(ctypes.c_void_p)
    inputs = (ctypes.c_int64 if each is int else ctypes.py_object for each in leaves_of(signature))
    function: Any = ctypes.CFUNCTYPE(ctypes.c_int32, *outputs, *inputs)(address)
    function.linker = linker  # It owns the memory that the code lies in.
    has_tuples = leaves_of(signature) != list(signature)

    def call(*arguments: Any) -> Any:
        result = result_type()
        if function(result, ctypes.c_void_p(), *(_flat(arguments) if has_tuples else arguments)):
            raise RuntimeError("a kernel raised an exception")
        return result.value

    return call


def _link_with_numba(code: bytes) -> Function:
    import numba
    from numba.core.compiler import CompileResult
    from numba.core.registry import cpu_target

    version, parts = code.split(b" ", 1)
    if version.decode() != numba.__version__:
        raise ValueError("another numba compiled this")
    cpu_target.target_context.refresh()
    compiled = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(parts))
    return lambda *arguments: compiled.entry_point(*arguments)


@cache
def _target() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.Target.from_triple(binding.get_process_triple())
