"""Print the accuracy figures in the docs as JSON targets, so that a fall from them can fail CI.

python scripts/documented_figures.py docs/figures.md
"""

import json
import sys
from pathlib import Path

# Column heading or metric in the docs → its name in the scorer.
METRICS = {
    "accuracy": "accuracy",
    "macro F1": "macro_f1",
    "matched paragraphs": "matched",
    "ARI": "ari",
    "B-cubed F": "bcubed",
}
LOWER_IS_BETTER = ("strangers named", "calibration error", "single authors split")
ROUNDING = 0.0005


def targets(page: str) -> dict[str, dict[str, float]]:
    """Reads each table that opens with the columns Suite, Metric and aatui."""
    found: dict[str, dict[str, float]] = {}
    for block in page.split("\n\n"):
        rows = [[cell.strip(" *`") for cell in line.split("|")[1:-1]] for line in block.split("\n")]
        if rows[0][:3] != ["Suite", "Metric", "aatui"]:
            continue
        for row in filter(None, rows[2:]):
            cells = dict(zip([heading.lower() for heading in rows[0]], row, strict=True))
            figures = found[cells["suite"]] = {}
            if cells["aatui"]:
                figures[METRICS[cells["metric"]]] = float(cells["aatui"]) - ROUNDING
            for name in LOWER_IS_BETTER:
                if cells.get(name):
                    figures[name] = float(cells[name]) + ROUNDING
    if not found:
        sys.exit("No table of figures was found.")
    return found


if __name__ == "__main__":
    print(json.dumps(targets(Path(sys.argv[1]).read_text(encoding="utf-8")), indent=1))
