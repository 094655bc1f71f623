"""Training examples as arrays of evidence, kept in a folder since they are slow to make."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from clustering_sources import Example

from aatui.engine.clustering.background import Background
from aatui.engine.clustering.evidence import gather, plain_glyphs
from aatui.engine.clustering.file_evidence import gather_files
from aatui.engine.clustering.network import flags_for
from aatui.engine.job import Job
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language


class Sample(NamedTuple):
    kind: str
    rows: np.ndarray
    pairs: np.ndarray
    flags: np.ndarray
    authors: np.ndarray  # -1 where unknown
    words: np.ndarray


def sample_of(example: Example, background: Background | None) -> Sample:
    analysis = plain_glyphs(analyse(example.texts))
    language = Language.of(analysis)
    if example.ordered:
        evidence = gather(analysis, language, background if language.english else None)
    else:
        evidence = gather_files(analysis, language, Job())
    numbers = {author: k for k, author in enumerate(dict.fromkeys(example.authors))} | {None: -1}
    return Sample(
        example.kind,
        evidence.rows.astype(np.float16),
        evidence.pairs.astype(np.float16),
        flags_for(len(analysis), example.ordered, example.paragraphs),
        np.array([numbers[author] for author in example.authors]),
        analysis.word_counts(),
    )


def cached(path: Path, samples: Iterable[Sample]) -> list[Sample]:
    """Reads the samples from `path`, and draws on `samples` only if they are not there yet."""
    if not path.exists():
        by_size = defaultdict(list)
        for sample in samples:
            by_size[len(sample.rows)].append(sample)
        arrays = {
            f"{size} {field}": np.array(column)
            for size, group in by_size.items()
            for field, column in zip(Sample._fields, zip(*group, strict=True), strict=True)
        }
        np.savez(path, **arrays)
    with np.load(path) as saved:
        sizes = dict.fromkeys(name.split()[0] for name in saved.files)
        columns = ([saved[f"{size} {field}"] for field in Sample._fields] for size in sizes)
        return [Sample(*fields) for group in columns for fields in zip(*group, strict=True)]
