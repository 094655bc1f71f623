"""One result in detail: the modality × author table, the votes and the ranking."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath

from rich.text import Text
from textual.geometry import Size

from aatui.engine.attribution.result import Candidate
from aatui.engine.corpus.document import Notice
from aatui.reports.wording import BY_THEM, chance, counted, shown_ranking
from aatui.ui.look import ACCENT, FAINT, VERDICT, WARNING, bar, fit, named, plain
from aatui.ui.triage import Entry
from aatui.ui.widgets.pane import Part

_CELL, _VOTE = 16, 14


def scores(entry: Entry, notices: Sequence[Notice], size: Size, *, closed: bool) -> Iterator[Part]:
    result, ranking = entry.result, shown_ranking(entry.result)
    yield plain(result.reading, f"bold {VERDICT[result.verdict]}" if ranking else "")
    for notice in notices:
        if ranking and result.document.name in notice.documents:
            yield plain(_warning(notice, result.document.name), WARNING)
    if ranking is None:
        return
    candidates = ranking.top()
    label = max(map(len, ranking.modalities)) + len("cos ") + 1
    room = size.width - label - (_VOTE if ranking.votes or ranking.chances is not None else 0)
    shown = candidates[: max(room // _CELL, 1)]
    cell = min(room // len(shown), 24)
    names = (fit(named(f"{n} {c.author}", "bold"), cell - 1) for n, c in enumerate(shown, 1))
    nobody = entry.nobody is not None and not closed
    yield _row(Text(), label, list(names), Text("no candidate" * nobody, "bold"))
    if entry.chance is not None:
        odds = [fit(f"{chance(c.probability):>6}", cell - 1) for c in shown]
        yield _row(Text("chance", "bold"), label, odds, Text(chance(entry.nobody) * nobody))
    overall = [fit(_score(c), cell - 1) for c in shown]
    unknown = list((ranking.votes or {}).values()).count(None)
    heading = f"{unknown} unknown" if unknown else "votes for" * bool(ranking.votes)
    yield _row(Text("score", "bold"), label, overall, Text(heading, FAINT))
    for modality, cosines in zip(ranking.modalities, ranking.cosines, strict=True):
        vote = ranking.votes[modality] if ranking.votes else ""
        high = float(cosines.max())
        scale = high if high > 0 else 1
        cells = [
            _cosine(c.cosines[modality], scale, cell - 1, voted=c.author == vote) for c in shown
        ]
        against = vote != entry.nearest
        ballot = named("(unknown)" if vote is None else vote, WARNING if against else "")
        yield _row(
            plain(f"cos {modality}"),
            label,
            cells,
            fit(ballot, size.width - label - cell * len(shown)),
        )
    for run, answer in entry.others:
        yield plain(f"≠ {run}: {answer}", WARNING)
    yield Text()
    yield from _ranking(candidates, size.width)


def _row(name: Text, label: int, cells: list[Text], last: Text) -> Text:
    return Text(" ").join([fit(name, label - 1), *cells, last])


def _cosine(value: float, scale: float, width: int, *, voted: bool) -> Text:
    number = Text(f"{value:z6.3f}{'*' if voted else ' '}", "bold" if voted else "")
    return Text.assemble(
        number, bar(value / scale, width - len(number), ACCENT if voted else FAINT)
    )


def _score(candidate: Candidate) -> str:
    votes = "" if candidate.votes is None else f" {counted(candidate.votes, 'vote')}"
    return f"{candidate.score:z6.3f}{votes}"


def _ranking(candidates: list[Candidate], width: int) -> Iterator[Part]:
    name = min(max(6, *(len(c.author) for c in candidates)), 30)
    high = max(c.score for c in candidates)

    def line(place: int, candidate: Candidate) -> Text:
        votes = "–" if candidate.votes is None else candidate.votes
        figures = f"{candidate.score:z8.3f}{chance(candidate.probability):>8}{votes:>7} "
        share = candidate.score / high if high > 0 else 0
        start = Text.assemble(f"{place:>4} ", fit(named(candidate.author), name), figures)
        return start + bar(share, max(min(width - start.cell_len, 16), 0))

    yield Text(f"Rank {'Author':<{name}}   Score {BY_THEM}  Votes", FAINT)
    yield from (partial(line, place, c) for place, c in enumerate(candidates, 1))


def _warning(notice: Notice, name: str) -> str:
    """The notice as it concerns one text."""
    finding = notice.message.partition(":")[0]
    others = [other for group in notice.groups if name in group for other in group if other != name]
    if not others:
        return f"! {finding}. See screen 1."
    more = f" and {len(others) - 1:,} more (screen 1)" * (len(others) > 1)
    return (
        f"! {finding}: this text is grouped with {'/'.join(PurePath(others[0]).parts[-2:])}{more}."
    )
