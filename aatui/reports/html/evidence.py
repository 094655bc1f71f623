"""The evidence for a verdict, with the text shaded by the author that each token points to."""

import numpy as np

from aatui.engine.attribution.evidence import Evidence
from aatui.reports.html.page import figure, paragraph, safe, side_by_side, table
from aatui.reports.sheets import evidence_sheets, window_sheet

_FEATURES = 12
_TOKENS = 3_000
# A token is shaded once it weighs more than these shares of the text's tokens do.
_SHADES = (0.6, 0.85, 0.95)


def evidence_html(evidence: Evidence) -> str:
    shares, *sides = map(table, evidence_sheets(evidence, _FEATURES))
    return shares + side_by_side(sides) + _along(evidence) + _shaded(evidence)


def _along(evidence: Evidence) -> str:
    if not evidence.windows:
        return ""
    length = len(evidence.document.text)
    tallest = max(abs(window.difference) for window in evidence.windows) or 1
    bars = []
    for window in evidence.windows:
        height = 7 * window.difference / tallest
        left, width = 100 * window.start / length, 92 * (window.stop - window.start) / length
        bars.append(
            f'<rect class="{"against" * (height < 0)}" x="{left:.2f}" y="{min(-height, 0):.2f}" '
            f'width="{width:.2f}" height="{abs(height):.2f}"/>'
        )
    caption = f"From start to end: bars rise for {evidence.author} and fall for {evidence.rival}."
    return figure(bars, "-1 -8 102 16", caption, "wide") + table(window_sheet(evidence))


def _shaded(evidence: Evidence) -> str:
    weights, text = evidence.token_weights[:_TOKENS], evidence.document.text
    if not len(weights):
        return ""
    depths = np.searchsorted(np.quantile(np.abs(weights), _SHADES), np.abs(weights))
    tokens = evidence.token_starts.tolist(), evidence.token_stops.tolist(), weights, depths
    pieces, done = [], 0
    for start, stop, weight, depth in zip(*tokens, strict=False):
        token, side = safe(text[start:stop]), "for" if weight > 0 else "against"
        pieces.append(safe(text[done:start]))
        pieces.append(f'<span class="{side}{depth}">{token}</span>' if depth else token)
        done = stop
    key = (
        f'<p>Shading points to <span class="for3">{safe(evidence.author)}</span> or to '
        f'<span class="against3">{safe(evidence.rival)}</span>; darker weighs more.</p>'
    )
    cut = len(evidence.token_weights) > _TOKENS
    rest = paragraph(f"These are the first {_TOKENS:,} tokens.", "note") if cut else ""
    return f'{key}<div class="text long" dir="auto">{"".join(pieces)}</div>{rest}'
