"""Each screen at both sizes. UPDATE_SNAPSHOTS=1 rewrites the files; read the difference."""

import os
from pathlib import Path

import pytest

from tests.ui import made_up
from tests.ui.driving import using

SNAPSHOTS = Path(__file__).parent / "snapshots"
# The views of each screen, and the keys that lead from one to the next.
SCREENS = {
    "corpus": [["1"], ["j", "x", "tab"]],
    "training": [["2"]],
    "results": [["3", "j"], ["s"], ["escape", "w"]],
    "evidence": [["4"], ["enter"]],
    "evaluation": [["5"], ["tab"], ["tab"], ["tab"], ["tab"]],
    "graph": [["7", "tab", "j"]],
    "cluster": [["6", "n"], ["tab"], ["tab"], ["tab"], ["j"]],
}


def check(name, size, frames):
    path, found = SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt", "\n".join(frames)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(found, encoding="utf-8")
    assert found == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size):
    frames = []
    async with using(made_up.case(), size=size) as user:
        # A large terminal shows all of a screen's views at once.
        for keys in SCREENS[name][: None if size[0] == 80 else 1]:
            await user.press(*keys)
            frames.append(user.screen)
    check(name, size, frames)


async def test_every_empty_screen_says_what_to_do():
    frames = []
    async with using() as user:
        for digit in "1234567":
            await user.press(digit)
            frames.append("\n".join(line for line in user.screen.splitlines() if line) + "\n")
    check("empty", (80, 24), frames)
