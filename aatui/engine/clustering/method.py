"""What a clustering method receives and returns."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from aatui.engine.arrays import Floats, Ints, Sparse
from aatui.engine.clustering.settings import METHODS
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language


@dataclass(frozen=True, eq=False)
class Rows:
    """The things to group, a row each. There is at least one, and some row has a word."""

    analysis: Analysis
    language: Language
    words: Ints
    ordered: bool  # True for a document's paragraphs, False for whole files


@dataclass(frozen=True, eq=False)
class Features:
    """Readable features, from which those that set each cluster apart are picked."""

    counts: Sparse  # row × feature
    name: Callable[[Ints], list[tuple[str, str]]]  # the family and the name of some columns


@dataclass(frozen=True, eq=False)
class Grouping:
    """A method's answer. The two functions are called only if a view asks."""

    labels: Ints  # any numbers, equal within a cluster
    vectors: Callable[[], Floats | Sparse]  # a row each; their cosines are the similarities
    features: Callable[[], Features] | None = None  # by default, common words and marks
    confidence: Floats | None = None
    changes: Floats | None = None  # the chance that the author changes before each row
    one_author: float | None = None


class Method(Protocol):
    def __call__(self, rows: Rows, authors: int | None, job: Job) -> Grouping:
        """`authors` is None, to find the number, or lies between 1 and the number of rows."""


def method_function(name: str) -> Method:
    """The method `name` is the function `group` in the module `name` of this package."""
    if name not in METHODS:
        raise AatuiError(f"There is no method called {name}; choose from {', '.join(METHODS)}.")
    method: Method = import_module(f"{__package__}.{name}").group
    return method
