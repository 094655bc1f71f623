"""The reasons for a verdict, drawn."""

from collections.abc import Iterator

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from aatui.engine.attribution.evidence import Evidence, Feature
from aatui.engine.modalities.table import MODALITIES
from aatui.reports.sheets import signs_in
from aatui.ui.look import AUTHOR, FAINT, RIVAL, bar, plain
from aatui.ui.widgets.reader import Shading
from aatui.ui.widgets.rows import Cells, Column

# The shares of a text's tokens that are shaded, and shaded strongly.
_SHADED, _STRONG = 0.25, 0.04
_BESIDE_NAMES = 56  # what the features' other columns need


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
    return line + Text(", ").join(
        Text.assemble(plain(name, FAINT), " ", (f"{weight:+z.3f}", _colour(weight)))
        for name, weight in parts
    )


def _colour(weight: float) -> str:
    return side(weight).split()[-1]


def side_names(evidence: Evidence, width: int) -> tuple[str, str]:
    """The two names if they fit whole, and else the signs that they have in the line above."""
    names = evidence.author, evidence.rival
    return names if 3 * max(map(cell_len, names)) <= width - _BESIDE_NAMES else ("(+)", "(-)")


def feature_columns(names: tuple[str, str]) -> tuple[Column, ...]:
    return (
        Column("For", max(3, *map(cell_len, names))),
        Column("Weight", 12),
        Column("Feature", 40, 1),
        Column("Modality", 11),
        Column("Text", 6, right=True),
        *(Column(name, max(6, cell_len(name)), right=True) for name in names),
    )


def gloss(feature: Feature | None) -> Text:
    """What the feature's modality counts, and what the signs in its name mean."""
    if feature is None:
        return Text()
    family = MODALITIES.get(feature.modality)
    about = f"{feature.modality}: {family.description}" if family else feature.modality
    return plain(" " + "; ".join(filter(None, (about, signs_in(feature.name)))), FAINT)


def feature_cells(evidence: Evidence, names: tuple[str, str], feature: Feature) -> Cells:
    heaviest, weight = abs(evidence.features[0].weight) or 1, feature.weight
    rates = feature.rate, feature.author_rate, feature.rival_rate
    return (
        plain(names[weight < 0], side(weight)),
        Text(f"{weight:+.4f} ") + bar(abs(weight) / heaviest, 4, _colour(weight)),
        feature.name,
        plain(feature.modality, FAINT),
        *(f"{rate:.2f}" if rate < 100 else f"{rate:.0f}" for rate in rates),
    )
