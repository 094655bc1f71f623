"""Substructures drawn as text, each with a few of its occurrences."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from aatui.engine.attribution.evidence import Occurrence
from aatui.engine.graph.substructure import Substructure
from aatui.reports.terminal.table import line
from aatui.reports.wording import counted

_EXAMPLES = 2
_CONTEXT = 20


def render(found: Mapping[str, Sequence[Substructure]]) -> Iterator[RenderableType]:
    for author, own in found.items():
        yield line(author if own else f"{author}: no pattern repeats", "bold underline")
        for one in own:
            facts = f"saves {one.compression:.2%} of the bits, {counted(one.instances, 'instance')}"
            yield Group(
                line(f"S{one.number}: {facts}", "bold"),
                *(line(f"  {row}", "cyan") for row in one.drawing.splitlines()),
                *map(_example, one.occurrences[:_EXAMPLES]),
            )


def _example(place: Occurrence) -> Text:
    before, after = f"  ...{place.before[-_CONTEXT:]}", f"{place.after[:_CONTEXT]}..."
    match = place.match
    if len(match) > 2 * _CONTEXT:  # Words that only share a paragraph can lie far apart.
        match = f"{match[:_CONTEXT]} ... {match[-_CONTEXT:]}"
    return Text.assemble(line(before, "dim"), line(f"[{match}]"), line(after, "dim"))
