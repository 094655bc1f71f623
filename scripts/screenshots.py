"""Draws the app on the sample into docs/images: python scripts/screenshots.py"""

import asyncio
import os
import re
from pathlib import Path

from textual.pilot import Pilot

from aatui import sample
from aatui.ui.app import Aatui
from aatui.ui.case import Case

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SIZE = (100, 30)
# Each picture, and the keys that lead to it from the one before.
TOUR = {
    "corpus": "1 j",
    "results": "3 j",
    "evidence": "enter",
    "evaluation": "5",
    "cluster": "6 s n",
}


async def settle(app: Aatui, pilot: Pilot[None]) -> None:
    await pilot.pause(0.2)
    while app.desk.jobs.running:
        await pilot.pause(0.2)
    if app.desk.message:
        raise SystemExit(app.desk.message.plain)


async def main() -> None:
    os.chdir(sample.ROOT.parent)
    known, unknown = (f"{sample.ROOT.name}/{part}" for part in ("known", "unknown"))
    app = Aatui(Case(), lambda desk: desk.open(known, [unknown], train=True))
    async with app.run_test(size=SIZE) as pilot:
        # A picture has no terminal to take its colours from.
        app.theme = "textual-dark"
        await settle(app, pilot)
        for name, keys in TOUR.items():
            for key in keys.split():
                await pilot.press(key)
                await settle(app, pilot)
            # Without its web fonts, the picture fetches nothing.
            picture = re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(), flags=re.DOTALL)
            (IMAGES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
