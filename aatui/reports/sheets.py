"""Verdicts and evidence as tables of plain strings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aatui.engine.attribution.result import VERDICTS, Attribution, Ranking
from aatui.engine.corpus.document import Notice
from aatui.reports.wording import (
    BY_NONE,
    BY_THEM,
    FEATURE_SIGNS,
    PROVES_NOTHING,
    Sheet,
    among_the_known,
    chance,
    chances,
    counted,
    nearest_name,
    shared_folder,
    sheet_of,
)

if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence


def tally(results: Sequence[Attribution]) -> str:
    counts = Counter(result.verdict for result in results)
    parts = (f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])
    return f"{counted(len(results), 'text')}: {', '.join(parts)}."


def verdict_sheet(results: Sequence[Attribution], top: int, *, closed: bool) -> Sheet:
    folder = shared_folder(result.document.name for result in results)
    odds = [chances(result) for result in results]
    columns = [
        ("Document", "<", [result.document.name.removeprefix(folder) for result in results]),
        ("Verdict", "<", [str(result.verdict) for result in results]),
        ("Nearest", "<", [nearest_name(result) or "-" for result in results]),
        (BY_THEM, ">", [chance(nearest) for nearest, _ in odds]),
        (BY_NONE, ">", [chance(None if closed else nobody) for _, nobody in odds]),
        ("Score", ">", [_best_score(result.ranking) for result in results]),
        ("Next", "<", [_runners_up(result.ranking, top) for result in results]),
    ]
    notes = {
        f"{BY_THEM}: the chance that the nearest author wrote it.": BY_THEM,
        f"{BY_NONE}: the chance that no candidate did.": BY_NONE,
    }
    sheet = sheet_of(f"In {folder}" if folder else "", columns)
    said = [note for note, heading in notes.items() if heading in sheet.headings]
    said = said or ["This method gives no probability."]
    if any(result.ranking and not result.author for result in results):
        said.append("A name in brackets is not an answer.")
    return replace(sheet, note=" ".join(said))


def caution_sheet(results: Sequence[Attribution], notices: Sequence[Notice]) -> Sheet:
    """Why texts were skipped, or why little can be said of them."""
    folder, copies = shared_folder(r.document.name for r in results), among_the_known(notices)
    rows = [
        (result.document.name.removeprefix(folder), caution)
        for result in results
        for caution in (result.reason, PROVES_NOTHING * (result.document.name in copies))
        if caution
    ]
    return Sheet("", ("Document", "Caution"), "<<", rows)


def _best_score(ranking: Ranking | None) -> str:
    return f"{ranking.scores[ranking.order[0]]:z.2f}" if ranking else "-"


def _runners_up(ranking: Ranking | None, top: int) -> str:
    if ranking is None or top == 1:
        return "-"
    order = ranking.order[1:top].tolist()
    return ", ".join(f"{ranking.authors[author]} {ranking.scores[author]:z.2f}" for author in order)


def ranking_sheet(ranking: Ranking, top: int | None) -> Sheet:
    rows = [
        (
            c.author,
            f"{c.score:z.3f}",
            "-" if c.votes is None else str(c.votes),
            chance(c.probability),
        )
        for c in ranking.top(top)
    ]
    return Sheet("Ranking", ("Author", "Score", "Votes", BY_THEM), "<>>>", rows)


def cosine_sheet(ranking: Ranking, top: int) -> Sheet:
    candidates = ranking.top(top)
    rows = [
        (
            modality,
            *(f"{candidate.cosines[modality]:z.3f}" for candidate in candidates),
            "-" if ranking.votes is None else ranking.votes[modality] or "(unknown)",
        )
        for modality in ranking.modalities
    ]
    headings = ("Modality", *(candidate.author for candidate in candidates), "Vote")
    return Sheet("Cosines", headings, f"<{'>' * len(candidates)}<", rows)


def evidence_sheets(evidence: Evidence, features: int) -> list[Sheet]:
    """The modalities' shares, and then the heaviest `features` for each side."""
    author, rival = evidence.author, evidence.rival
    shares = [
        (modality, f"{weight:+.4f}", author if weight > 0 else rival if weight < 0 else "-")
        for modality, weight in (*evidence.modalities.items(), ("all", evidence.difference))
    ]
    title = f"Why {author} and not {rival}"
    sheets = [Sheet(title, ("Modality", "Share of the gap", "Favours"), "<><", shares)]
    for side, sign in ((author, 1), (rival, -1)):
        own = [feature for feature in evidence.features if feature.weight * sign > 0][:features]
        rows = [
            (
                f.name,
                f.modality,
                f"{abs(f.weight):.4f}",
                *(f"{rate:.1f}" for rate in (f.rate, f.author_rate, f.rival_rate)),
            )
            for f in own
        ]
        headings = ("Feature", "Modality", "Weight", "Text", author, rival)
        title, key = f"For {side} (rates per 1,000 words)", signs_in(" ".join(f.name for f in own))
        note = "A feature can count because the text has less of it than usual, as well as more."
        sheets.append(Sheet(title, headings, "<<>>>>", rows, f"{note} {key}." if key else note))
    return sheets


def signs_in(names: str) -> str:
    return "; ".join(meaning for sign, meaning in FEATURE_SIGNS.items() if sign in names)


def window_sheet(evidence: Evidence) -> Sheet:
    rows = [
        (
            f"{w.start:,}-{w.stop:,}",
            w.verdict,
            w.author or "-",
            chance(w.probability if w.author else None),
            chance(None if w.author else w.probability),
            f"{w.difference:+z.3f}",
        )
        for w in evidence.windows
    ]
    note = f"A gap above zero favours {evidence.author}, and one below it {evidence.rival}."
    headings = ("Characters", "Verdict", "Author", BY_THEM, BY_NONE, "Gap")
    return Sheet("Along the text", headings, "<<<>>>", rows, note)
