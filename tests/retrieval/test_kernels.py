import pkgutil
from importlib import import_module

from numba.extending import is_jitted

import retrieval


def test_a_leaf_calls_only_leaves():
    """An array that it got from another kernel would never be freed."""
    modules = [import_module(found.name) for found in pkgutil.walk_packages(retrieval.__path__, "retrieval.")]
    kernels = {value for module in modules for value in vars(module).values() if is_jitted(value)}
    leaves = {kernel for kernel in kernels if kernel.targetoptions.get("_nrt") is False}
    assert leaves
    for leaf in leaves:
        called = [leaf.py_func.__globals__.get(name) for name in leaf.py_func.__code__.co_names]
        assert set(filter(is_jitted, called)) <= leaves, leaf
