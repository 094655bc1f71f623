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
    leader = "A" if evidence.difference >= 0 else "B"
    line = Text.assemble(
        ("A: ", AUTHOR),
        plain(evidence.author, AUTHOR),
        "  against  ",
        ("B: ", RIVAL),
        plain(evidence.rival, RIVAL),
        f"  ·  {leader} leads by {abs(evidence.difference):.3f}\n",
    )
    parts = sorted(evidence.modalities.items(), key=lambda part: -abs(part[1]))
    return line + Text("  ").join(
        plain(f"{name}\N{NO-BREAK SPACE}", FAINT).append(_signed(weight)) for name, weight in parts
    )


def _signed(weight: float) -> Text:
    size = f"+{abs(weight):.3f}".replace("+0.", "+.")
    return Text.assemble(("A" if weight >= 0 else "B", side(weight)), size)


def feature_columns() -> tuple[Column, ...]:
    rates = (Column(title, 7, right=True) for title in ("Text", "A", "B"))
    return (
        Column("For", 3),
        Column("Weight", 13),
        Column("Feature", 40, 1),
        Column("Modality", 11),
        *rates,
    )


def feature_cells(feature: Feature, heaviest: float) -> Cells:
    colour = side(feature.weight).split()[-1]
    weight = Text(f"{abs(feature.weight):.4f} ") + bar(abs(feature.weight) / heaviest, 6, colour)
    rates = (feature.rate, feature.author_rate, feature.rival_rate)
    return (
        Text.assemble(("A" if feature.weight >= 0 else "B", side(feature.weight))),
        weight,
        feature.name,
        plain(feature.modality, FAINT),
        *(f"{rate:.2f}" if rate < 100 else f"{rate:.0f}" for rate in rates),
    )
