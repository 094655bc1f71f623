"""What the user should know about a corpus before trusting a result."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from aatui.engine.corpus.document import Document, Notice
from aatui.engine.corpus.languages import foreign_texts
from aatui.engine.job import Job

_LITTLE_WORDS = 500
_EXAMPLES = 3
_COPIES = {
    "questioned-known": "Questioned text is also among the known, so its result proves nothing",
    "two-authors": "The same text, or most of it, is filed under different authors",
    "duplicate": "Some texts are duplicates",
    "near-duplicate": "Some texts are near-duplicates, or contain one another",
}


def check_corpus(
    known: Sequence[Document],
    questioned: Sequence[Document] = (),
    job: Job | None = None,
    *,
    known_checked: bool = False,
) -> tuple[Notice, ...]:
    """At most one notice of each kind, gravest first, then one for each unusable text.

    With `known_checked`, only what involves a questioned text is looked for.
    """
    job = job or Job()
    usable_known = [document for document in known if not document.problem]
    usable = [*usable_known, *(document for document in questioned if not document.problem)]
    settled = len(usable_known) if known_checked else 0
    unchecked = questioned if known_checked else (*known, *questioned)
    return (
        *_copies(usable, len(usable_known), settled, job),
        *_mixed_languages(usable, settled, job),
        *_little_text(usable_known[settled:]),
        *_similar_names(usable_known[settled:]),
        *(Notice.skipped(document) for document in unchecked if document.problem),
    )


def _copies(documents: list[Document], known: int, settled: int, job: Job) -> Iterator[Notice]:
    from aatui.engine.corpus.copies import find_copies, squeezed

    found = defaultdict(list)
    for links in find_copies([document.text for document in documents], job):
        group = sorted({index for link in links for index in link})
        if group[-1] < settled:
            continue
        # Two texts of a group may only share a third, so each finding opens with a linked pair.
        kinds: dict[str, tuple[int, int]] = {}
        for first, second in links:
            if first < known <= second:
                kinds.setdefault("questioned-known", (second, first))
            elif second < known and documents[first].author != documents[second].author:
                kinds.setdefault("two-authors", (first, second))
        if not kinds:
            exact = len({squeezed(documents[index].text) for index in group}) == 1
            kinds["duplicate" if exact else "near-duplicate"] = links[0]
        for kind, pair in kinds.items():
            found[kind].append(tuple(documents[i].name for i in dict.fromkeys([*pair, *group])))
    for kind, finding in _COPIES.items():
        if groups := found.get(kind):
            more = f" (the first of {len(groups):,} cases)" if len(groups) > 1 else ""
            message = f"{finding}: {groups[0][0]} and {groups[0][1]}{more}."
            names = tuple(name for group in groups for name in group)
            yield Notice(kind, message, names, tuple(groups))


def _mixed_languages(documents: list[Document], settled: int, job: Job) -> Iterator[Notice]:
    main, foreign = foreign_texts([document.text for document in documents], job, settled)
    if foreign:
        examples = [f"{documents[index].name} ({code})" for index, code in foreign.items()]
        message = (
            f"Languages seem mixed, and language outweighs style: most texts are in '{main}', "
            f"but not {_some(examples)}."
        )
        yield Notice("mixed-languages", message, tuple(documents[index].name for index in foreign))


def _little_text(known: list[Document]) -> Iterator[Notice]:
    words = Counter[str]()
    for document in known:
        if document.author and words[document.author] < _LITTLE_WORDS:
            words[document.author] += _count_words(document.text[: 20 * _LITTLE_WORDS])
    if short := {author for author, count in words.items() if count < _LITTLE_WORDS}:
        examples = [f"{author} ({words[author]})" for author in sorted(short)]
        message = (
            f"Under {_LITTLE_WORDS} words is very little to know an author by: {_some(examples)}."
        )
        yield Notice("little-text", message, tuple(d.name for d in known if d.author in short))


def _count_words(text: str) -> int:
    """In a script without spaces, a word is about two characters."""
    return sum(len(word) // 2 + 1 if word[0] >= "\u2e80" else 1 for word in text.split())


def _similar_names(known: list[Document]) -> Iterator[Notice]:
    spellings = defaultdict(list)
    for author in sorted({document.author for document in known if document.author}):
        spellings[normalize("NFKC", author).casefold().strip(".,;:")].append(author)
    if alike := [" / ".join(names) for names in spellings.values() if len(names) > 1]:
        message = (
            f"These names are almost the same, but count as different authors: {_some(alike)}."
        )
        yield Notice("similar-names", message)


def _some(examples: list[str]) -> str:
    more = len(examples) - _EXAMPLES
    return ", ".join(examples[:_EXAMPLES]) + (f" and {more:,} more" if more > 0 else "")
