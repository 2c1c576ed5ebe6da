"""What every kernel is compiled with."""

TESTED_VERSIONS = [(0, 68)]
"""The versions of numba whose internals `compiler.py` may use."""

# Nothing is allocated inside a game, so reference counting can go. Validation rules out
# division by zero, so its checks can go too.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
CHECKS = {"boundscheck": True, "error_model": "python"}
"""What differs for an author's own kernels."""
NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
"""For a function that only other compiled code calls."""
