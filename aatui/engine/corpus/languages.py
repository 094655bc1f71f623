"""Finds the texts that are in another language than most."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from aatui.engine.corpus.clean import guess_language
from aatui.engine.job import Job

_GLANCE = 200
_SAMPLE = 2000
_POLLED = 15
_COMMONEST = 30
# Another language has under this share of the usual rate of the commonest words.
_FOREIGN = 0.65


def foreign_texts(
    texts: Sequence[str], job: Job, settled: int = 0
) -> tuple[str | None, dict[int, str]]:
    """The main language, and the language of each text that differs from it, by index.

    Naming a language is slow and errs on lists and tables. So it is done only for a text that
    lacks the corpus's commonest words, first at a glance and then in a longer sample.
    The first `settled` texts, if any, decide the main language and are not themselves tested.
    """
    judged = [index for index, text in enumerate(texts) if len(text) >= _GLANCE]
    if len(judged) < 2:
        return None, {}
    voters = [index for index in judged if index < settled] or judged
    polled = [_middle(texts[i], _SAMPLE) for i in voters[:: -(-len(voters) // _POLLED)]]
    votes = [guess_language(sample) for sample in polled]
    main = Counter(votes).most_common(1)[0][0]
    typical = [_words(sample) for sample, vote in zip(polled, votes, strict=True) if vote == main]
    counts = Counter(word for words in typical for word in words)
    commonest = {word for word, _ in counts.most_common(_COMMONEST)}

    def rate(words: list[str]) -> float:
        return sum(map(commonest.__contains__, words)) / max(len(words), 1)

    floor = _FOREIGN * median(map(rate, typical))
    foreign = {}
    for index in judged:
        if index < settled or rate(_words(_middle(texts[index], _GLANCE))) >= floor:
            continue
        job.check()
        sample = _middle(texts[index], _SAMPLE)
        if rate(_words(sample)) < floor and (language := guess_language(sample)) not in (
            main,
            None,
        ):
            foreign[index] = str(language)
    return main, foreign


def _middle(text: str, length: int) -> str:
    start = max((len(text) - length) // 2, 0)
    return text[start : start + length]


def _words(sample: str) -> list[str]:
    """In a script without spaces, characters stand in for words."""
    words = sample.lower().split()
    unspaced = not sample.isascii() and len(sample) > 15 * len(words)
    return list("".join(words)) if unspaced else words
