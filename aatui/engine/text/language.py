"""What the modalities need to know about the language of a corpus."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from aatui.engine.text.analysis import Analysis

# Frequent in any English prose, and rare as words of other languages.
_ENGLISH_MARKERS = frozenset(
    """the and of that it with you his her she they this have had not but from at be were would
    which what there their when will been""".split()
)
_ENGLISH_SHARE = 0.06
_COMMON_WORDS = 1000
_STOP_WORDS = 150

ENGLISH_STOP_WORDS = frozenset(
    """a about above across after again against all almost along already also although always am
    among an and another any anyone anything are around as at be because been before behind being
    below beside besides between beyond both but by ca can could did do does doing done down
    during each either else enough even ever every everyone everything few for from further had
    has have having he hence her here hers herself him himself his how however i if in indeed into
    is it its itself just least less many may me might mine more most much must my myself neither
    never no nobody none nor not nothing now of off often on once one only onto or other others
    ought our ours ourselves out over own per perhaps quite rather same several shall she should
    since so some someone something sometimes still such than that the their theirs them
    themselves then there therefore these they this those though through throughout thus till to
    too toward towards under unless until up upon us very was we were what whatever when whenever
    where whereas wherever whether which while whilst who whoever whom whose why will with within
    without wo would yet you your yours yourself yourselves n't 's 're 've 'll 'd 'm""".split()
)


@dataclass(frozen=True, eq=False)
class Language:
    """Learned from known texts only, so that questioned texts cannot affect one another."""

    english: bool
    common_words: tuple[str, ...]  # in lower case, commonest first

    @classmethod
    def of(cls, analysis: "Analysis") -> "Language":
        lexicon = analysis.lexicon
        counts = analysis.type_counts()
        counts[~(lexicon.is_word | lexicon.is_clitic)] = 0
        _, examples, words = np.unique(lexicon.lower.keys, return_index=True, return_inverse=True)
        totals = np.bincount(words, counts, len(examples))
        top = np.argsort(-totals, kind="stable")[: min(_COMMON_WORDS, np.count_nonzero(totals))]
        marked = counts[lexicon.among(_ENGLISH_MARKERS)].sum()
        return cls(
            bool(marked > _ENGLISH_SHARE * counts.sum()),
            tuple(lexicon.lower.names[example] for example in examples[top]),
        )

    @property
    def stop_words(self) -> frozenset[str]:
        """A list for English, and the commonest words for any other language."""
        return ENGLISH_STOP_WORDS if self.english else frozenset(self.common_words[:_STOP_WORDS])
