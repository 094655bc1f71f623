"""The reasons for a verdict, drawn."""

from collections.abc import Iterator

import numpy as np
from rich.text import Text

from aatui.engine.attribution.evidence import Evidence, Feature
from aatui.ui.look import AUTHOR, FAINT, RIVAL, bar, plain
from aatui.ui.widgets.reader import Shading
from aatui.ui.widgets.rows import Cells, Column

# The shares of a text's tokens that are shaded, and shaded strongly.
_SHADED, _STRONG = 0.25, 0.04


def side(weight: float) -> str:
    return AUTHOR if weight >= 0 else RIVAL


def shading(evidence: Evidence) -> Shading:
    starts, stops, weights = evidence.token_starts, evidence.token_stops, evidence.token_weights
    sizes = np.abs(weights)
    faint, strong = np.quantile(sizes, [1 - _SHADED, 1 - _STRONG]) if len(sizes) else (0, 0)

    def spans(start: int, stop: int) -> Iterator[tuple[int, int, str]]:
        for token in range(np.searchsorted(stops, start, "right"), np.searchsorted(starts, stop)):
            if sizes[token] and sizes[token] >= faint:
                style = side(weights[token]) + (" reverse" if sizes[token] >= strong else "")
                yield int(starts[token]), int(stops[token]), style

    return spans


def sides(evidence: Evidence) -> Text:
    """Who is set against whom, which is also the key to the shading, and each modality's part."""
    line = Text.assemble(
        plain(f"{evidence.author} (+)", AUTHOR),
        " leads " if evidence.difference >= 0 else " trails ",
        plain(f"{evidence.rival} (-)", RIVAL),
        f" by {abs(evidence.difference):.3f}: ",
    )
    parts = sorted(evidence.modalities.items(), key=lambda part: -abs(part[1]))
    return line + Text("  ").join(
        Text.assemble(plain(name, FAINT), (f"{weight:+.3f}", _colour(weight)))
        for name, weight in parts
    )


def _colour(weight: float) -> str:
    return side(weight).split()[-1]


def feature_columns(evidence: Evidence) -> tuple[Column, ...]:
    names = evidence.author, evidence.rival
    width = max(7, *map(len, names))
    return (
        Column("For", max(3, *map(len, names)), 2),
        Column("Weight", 12),
        Column("Feature", 40, 4),
        Column("Modality", 11),
        Column("Text", 6, right=True),
        *(Column(name, width, 2, right=True) for name in names),
    )


def feature_cells(evidence: Evidence, feature: Feature) -> Cells:
    heaviest, weight = abs(evidence.features[0].weight) or 1, feature.weight
    rates = feature.rate, feature.author_rate, feature.rival_rate
    return (
        plain(evidence.author if weight >= 0 else evidence.rival, side(weight)),
        Text(f"{weight:+.4f} ") + bar(abs(weight) / heaviest, 4, _colour(weight)),
        feature.name,
        plain(feature.modality, FAINT),
        *(f"{rate:.2f}" if rate < 100 else f"{rate:.0f}" for rate in rates),
    )
