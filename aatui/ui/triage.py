"""Sorting and filtering results."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from aatui.reports.wording import certainty, chances, lead, shown_ranking
from aatui.ui.look import shortener

if TYPE_CHECKING:
    from aatui.engine.attribution.result import Attribution
    from aatui.engine.corpus.document import Document

FILTER_HELP = "words, author:ann, verdict:none, p<60, none>50, is:marked, is:split"
_CHANCE = re.compile(r"(p?|none)([<>])=?(\d+\.?\d*|\.\d+)(%?)")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A result, with what the list shows of it worked out beforehand."""

    result: Attribution
    name: str
    sought: str  # what a plain word in a filter is looked for in
    nearest: str  # the author named, or else the best ranked
    chance: float | None  # that the nearest author wrote it
    nobody: float | None  # the chance that no candidate did
    certainty: tuple[bool, float]
    lead: float  # of the best score over the second
    agreeing: int  # the modalities that vote for the nearest author
    voters: int
    compared: bool  # whether an earlier run judged this text too
    others: tuple[tuple[str, str], ...]  # the earlier runs that answered otherwise, and how

    @property
    def split(self) -> bool:
        ranking = self.result.ranking
        return bool(self.voters and ranking and len(set((ranking.votes or {}).values())) > 1)


def answer(result: Attribution) -> str:
    return result.author or f"({result.verdict})"


def entries(
    results: Sequence[Attribution], earlier: Mapping[str, Sequence[Entry]] | None = None
) -> list[Entry]:
    short = shortener(result.document.name for result in results)
    answers = {
        label: {entry.result.document: answer(entry.result) for entry in found}
        for label, found in (earlier or {}).items()
    }
    return [_entry(result, short(result.document.name), answers) for result in results]


def _entry(result: Attribution, name: str, answers: dict[str, dict[Document, str]]) -> Entry:
    ranking, own = shown_ranking(result), answer(result)
    odds = *chances(result), certainty(result)
    if ranking is None:
        return Entry(result, name, f"{name} skipped".casefold(), "", *odds, 0, 0, 0, False, ())
    ballots = list((ranking.votes or {}).values())
    document = result.document
    said = [(label, found[document]) for label, found in answers.items() if document in found]
    others = tuple(pair for pair in said if pair[1] != own)
    nearest = result.author or ranking.best
    votes = ballots.count(nearest), len(ballots)
    sought = f"{name} {result.verdict} {nearest}".casefold()
    return Entry(result, name, sought, nearest, *odds, lead(ranking), *votes, bool(said), others)


def _certainty(entry: Entry) -> tuple[bool, float, int, float]:
    return *entry.certainty, entry.agreeing, entry.lead


def _skipped(entry: Entry) -> bool:
    return entry.result.ranking is None


ORDERS: dict[str, Callable[[Entry], Any]] = {
    "least certain": lambda e: (_skipped(e), *_certainty(e)),
    "most certain": lambda e: (_skipped(e), *(-part for part in _certainty(e))),
    "most disputed": lambda e: (-len(e.others), e.agreeing - e.voters, *_certainty(e)),
    "name": lambda e: e.name.casefold(),
    "verdict": lambda e: e.result.verdict,
    "author": lambda e: (e.result.author is None, e.nearest.casefold()),
    "length": lambda e: e.result.words,
}


def matcher(query: str, marked: Container[Document]) -> Callable[[Entry], bool]:
    """Every term of the query must hold."""
    terms = re.sub(
        r"(?:(?:(?<=\bp)|(?<=(?<!\S)none))\s*)?([<>]=?)\s*", r"\1", query.casefold()
    ).split()
    tests = [_test(term, marked) for term in terms]
    return tests[0] if len(tests) == 1 else lambda entry: all(test(entry) for test in tests)


def _test(term: str, marked: Container[Document]) -> Callable[[Entry], bool]:
    if bound := _CHANCE.fullmatch(term):
        limit = float(bound[3])
        limit /= 100 if limit > 1 or bound[4] else 1
        figure, below = attrgetter("nobody" if bound[1] == "none" else "chance"), bound[2] == "<"
        return lambda e: figure(e) is not None and (figure(e) < limit) == below
    field, colon, value = term.partition(":")
    tests: dict[str, Callable[[Entry], bool]] = {
        "name:": lambda e: value in e.name.casefold(),
        "author:": lambda e: value in (e.result.author or "").casefold(),
        "verdict:": lambda e: e.result.verdict.startswith(value),
        "is:marked": lambda e: e.result.document in marked,
        "is:split": lambda e: e.split,
        "is:changed": lambda e: bool(e.others),
    }
    return tests.get(term) or tests.get(field + colon) or (lambda e: term in e.sought)
