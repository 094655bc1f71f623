"""A fitted method as plain data and arrays, and back again, without pickle."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints
from zlib import crc32

import numpy as np
from numpy.typing import NDArray


@cache
def engine_fingerprint() -> int:
    """Changes with any of the engine's code or weights, and so with what a fit would give."""
    checksum = 0
    for path in sorted(Path(__file__).parents[1].rglob("[!.]*.*"), key=str):
        if path.parent.name != "__pycache__" and path.is_file():
            checksum = crc32(path.read_bytes(), checksum)
    return checksum


def flatten(value: Any, store: Callable[[NDArray[Any]], str]) -> Any:
    """JSON data for a value. `store` keeps the bytes of a contiguous array and names them."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.hasobject:
            raise TypeError("an array of objects cannot be saved")
        # The memory order decides the order of additions, and so the last digit of a score.
        order = "F" if value.flags.f_contiguous and value.ndim > 1 else "C"
        name = store(value.ravel("F" if order == "F" else "C"))
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        return {kind: [name, value.dtype.str, value.shape, order]}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, tuple):
        return [item if type(item) is str else flatten(item, store) for item in value]
    if is_dataclass(value):
        members = {f.name: flatten(getattr(value, f.name), store) for f in fields(value) if f.init}
        return {"record": [_name(type(value)), members]}
    raise TypeError(f"a {type(value).__name__} cannot be saved")


def restore(data: Any, root: type, fetch: Callable[[str], bytes]) -> Any:
    """Builds only the dataclasses that `root` declares; nothing that the data names is imported."""
    classes = _declared(root, {})

    def build(node: Any) -> Any:
        match node:
            case list():
                return tuple([item if type(item) is str else build(item) for item in node])
            case {"array": [name, dtype, shape, order]}:
                return np.frombuffer(fetch(name), dtype).reshape(shape, order=order)
            case {"scalar": [name, dtype, *_]}:
                return np.frombuffer(fetch(name), dtype)[0]
            case {"record": [name, dict(members)]}:
                return classes[name](**{field: build(item) for field, item in members.items()})
            case dict():
                raise ValueError("unknown kind of value")
        return node

    value = build(data)
    if not isinstance(value, root):
        raise TypeError(f"not a {root.__name__}")
    return value


def _declared(hint: Any, found: dict[str, Any]) -> dict[str, Any]:
    """The dataclasses in a type hint and, in turn, in the hints of their fields."""
    if isinstance(hint, type) and is_dataclass(hint) and _name(hint) not in found:
        found[_name(hint)] = hint
        for member in get_type_hints(hint).values():
            _declared(member, found)
    for argument in get_args(hint):
        _declared(argument, found)
    return found


def _name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"
