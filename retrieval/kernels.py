"""How the inner loops are compiled, and the types of the arrays that they take."""

import threading
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from llvmlite import ir
from numba.extending import intrinsic, is_jitted
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bits = NDArray[np.uint64]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])

_config: Any = numba.config
_config_lock = threading.Lock()
_CACHE = Path(_config.CACHE_DIR or platformdirs.user_cache_dir("quiltwork")) / "kernels"
_digests: dict[str, str] = {}


def kernel(function: Function) -> Function:
    """Compile on first use, serial and without the GIL, so that threads scale; keep the result on disk."""
    return _compile(function)


def leaf(function: Function) -> Function:
    """A kernel that makes no array, returns none, and calls only other leaves.

    It needs no counting of references to its arrays, which in a short function takes most of the time.
    """
    return _compile(function, _nrt=False)


def _compile(function: Function, **options: Any) -> Function:
    # numba notices a change to a kernel's own file only, and would go on running the old code of a kernel
    # that it calls in another. So each module's cache is named after the modules that it takes kernels from.
    if function.__module__ not in _digests:
        called = {_digests[other.__module__] for other in function.__globals__.values() if is_jitted(other)}
        code = Path(function.__code__.co_filename).read_bytes() + "".join(sorted(called)).encode()
        _digests[function.__module__] = blake2b(code, digest_size=8).hexdigest()
    decorate = numba.njit(nogil=True, cache=True, error_model="numpy", **options)
    with _config_lock:  # Two threads may be importing.
        usual, _config.CACHE_DIR = _config.CACHE_DIR, str(_CACHE / _digests[function.__module__])
        try:
            return cast(Function, decorate(function))
        finally:
            _config.CACHE_DIR = usual


def _lowest_bit(_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, True))

    return numba.int64(numba.uint64), emit


# The place of the lowest set bit of a word that is not zero, as one machine instruction.
lowest_bit = cast(Callable[[np.uint64], int], intrinsic(_lowest_bit))


def _count_bits(_context: Any, bits: Any) -> Any:
    return numba.int64(numba.uint64), lambda _context, builder, _signature, given: builder.ctpop(given[0])


count_bits = cast(Callable[[np.uint64], int], intrinsic(_count_bits))


def _prefetch(_context: Any, array: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address, flag = builder.gep(data, [arguments[1]]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        declared = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(declared, [address, flag(0), flag(3), flag(1)])  # To be read, to be kept, and data.

    return numba.void(array, numba.int64), emit


# Starts to bring an item of a contiguous array, counted flat, into the cache. Any place is harmless.
prefetch = cast(Callable[[NDArray[Any], int], None], intrinsic(_prefetch))
