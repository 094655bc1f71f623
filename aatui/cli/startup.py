"""Start-up costs that a process of our own can avoid. The Python API leaves these things alone."""

import atexit
import gc
import importlib.util
import sys

# SciPy touches every attribute of NumPy, which imports these: a quarter of a small job's time.
_UNUSED = ("f2py", "testing", "polynomial")
# glibc's M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_MAX and M_ARENA_MAX: one heap, which seldom shrinks.
_MALLOC_OPTIONS = {-1: 256 << 20, -2: 64 << 20, -4: 0, -8: 1}


def tune_interpreter() -> None:
    # Imports, texts and results are many objects and little garbage.
    gc.set_threshold(50_000)
    # Nor is it worth tracing them all once more just before the process ends.
    atexit.register(gc.freeze)
    # A thread back from NumPy, or with a key to answer, gets its turn sooner.
    sys.setswitchinterval(0.0005)
    _keep_freed_memory()


def _keep_freed_memory() -> None:
    """Giving NumPy's temporaries back to the system, only to fault them in again, is slow."""
    if sys.platform == "linux":
        import ctypes

        set_option = getattr(ctypes.CDLL(None), "mallopt", lambda option, value: None)
        for option, value in _MALLOC_OPTIONS.items():
            set_option(option, value)


def defer_numpy_extras() -> None:
    import numpy

    for name in _UNUSED:
        spec = None if f"numpy.{name}" in sys.modules else importlib.util.find_spec(f"numpy.{name}")
        if spec and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)
