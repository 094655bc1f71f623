"""Reuse of analyses, so that retraining does not read the same texts again."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis, analyse

_REMEMBERED = 4


class Analyser:
    def __init__(self) -> None:
        self._earlier: list[tuple[dict[str, int], Analysis]] = []

    def __call__(self, texts: Sequence[str], job: Job, later: Sequence[str] = ()) -> Analysis:
        """A row for each text, taken from an earlier analysis if one holds them all.

        A new analysis also takes in the texts that will be asked for `later`. They then share its
        lexicon, and nothing is worked out twice for a word that both have.
        """
        for row_of, analysis in self._earlier:
            if all(text in row_of for text in texts):
                return analysis.take(np.array([row_of[text] for text in texts], np.int64))
        every = [*texts, *later]
        analysis = analyse(every, job)
        entries = [*self._earlier, ({text: row for row, text in enumerate(every)}, analysis)]
        # The largest are kept, since a pasted text must not push out a corpus.
        self._earlier = sorted(entries, key=lambda entry: len(entry[1].types))[-_REMEMBERED:]
        return analysis.take(np.arange(len(texts)))
