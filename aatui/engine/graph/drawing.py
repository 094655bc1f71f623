"""A substructure as a few lines of plain text."""

from collections import Counter
from collections.abc import Sequence

from aatui.engine.graph.paragraphs import HUB, SPOKE


def draw(vertices: Sequence[str], edges: Sequence[tuple[int, int, str]]) -> str:
    """The hub with a branch for each of its words, then a line for each chain of words."""
    names = _distinct(vertices)
    spokes = [(source, target) for source, target, tag in edges if tag == SPOKE]
    lines = []
    for hub in dict.fromkeys(source for source, _ in spokes):
        words = [names[target] for source, target in spokes if source == hub]
        lines.append(f"{HUB} paragraph" if vertices[hub] == HUB else names[hub])
        lines += [f"├─ {word}" for word in words[:-1]] + [f"└─ {words[-1]}"]
    links = [edge for edge in edges if edge[2] != SPOKE]
    while links:
        led_to = {target for _, target, _ in links}
        at = next((source for source, _, _ in links if source not in led_to), links[0][0])
        line = names[at]
        while link := next((edge for edge in links if edge[0] == at), None):
            links.remove(link)
            _, at, tag = link
            line += f" ─{tag}→ {names[at]}"
        lines.append(line)
    return "\n".join(lines)


def _distinct(vertices: Sequence[str]) -> list[str]:
    """Vertices with the same word are numbered."""
    totals = Counter(vertices)
    return [
        f"{name} ({vertices[:index].count(name) + 1})" if totals[name] > 1 else name
        for index, name in enumerate(vertices)
    ]
