"""Writes JSON one result at a time, in pure ASCII, so it is safe in any terminal and locale."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, TypeAlias

import orjson

from aatui import __version__
from aatui.engine.corpus.document import Notice

Record: TypeAlias = dict[str, Any]

DIGITS = 6
_BEYOND_ASCII = re.compile("[^\x00-\x7e]+")


def document(
    head: Mapping[str, Any], notices: Sequence[Notice], results: Iterable[Record]
) -> Iterator[bytes]:
    opening = {"version": __version__, **head, "notices": [asdict(notice) for notice in notices]}
    yield dumps(opening)[:-1] + b',"results":['
    for number, result in enumerate(results):
        yield (b",\n" if number else b"\n") + dumps(result)
    yield b"\n]}\n"


def dumps(value: object) -> bytes:
    try:
        data = orjson.dumps(value)
    except orjson.JSONEncodeError:  # A file name that is not Unicode holds lone surrogates.
        return json.dumps(value, separators=(",", ":")).encode()
    if data.isascii() and b"\x7f" not in data:
        return data
    return _BEYOND_ASCII.sub(lambda match: _escaped(match[0]), data.decode()).encode()


def rounded(value: float | None) -> float | None:
    return None if value is None else round(value, DIGITS)


@lru_cache(4096)
def _escaped(characters: str) -> str:
    return json.dumps(characters)[1:-1]
