"""One benchmark job through the app, without a terminal: benchmark_app.py FEATURE METHOD PATH...

It prints the longest time for which the app could not have answered a key.
"""

import asyncio
import sys
import time
from pathlib import Path

from textual import events
from textual.pilot import Pilot

from aatui.cli.startup import tune_interpreter
from aatui.engine.attribution.settings import Settings
from aatui.ui.app import Aatui
from aatui.ui.case import Case
from aatui.ui.desk import Desk

POLL_SECONDS = 0.01
QUIET_POLLS = 4
CLUSTERING_KEYS = {"style": "", "lexical": "m down enter", "graph": "m down down enter"}


class Driver:
    def __init__(self, app: Aatui) -> None:
        self.app, self.longest = app, 0.0

    async def settle(self) -> None:
        quiet = 0
        while quiet < QUIET_POLLS:
            start = time.perf_counter()
            await asyncio.sleep(POLL_SECONDS)
            self.longest = max(self.longest, time.perf_counter() - start - POLL_SECONDS)
            quiet = 0 if self.app.desk.jobs.running else quiet + 1
        if self.app.desk.message and self.app.desk.message.plain.startswith("Error"):
            raise RuntimeError(self.app.desk.message.plain)

    async def press(self, keys: str) -> None:
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def give_path(self, path: str) -> None:
        await self.press("ctrl+u")
        self.app.post_message(events.Paste(path))
        await self.press("enter")


def main(feature: str, method: str, *paths: str) -> None:
    clustering, opened = feature == "cluster", asyncio.Event()
    case = Case(Settings() if clustering else Settings(method, feature == "attribute"))

    def opening(desk: Desk) -> None:
        if not clustering:
            desk.open(paths[0], paths[1:2], train=feature != "evaluate", keep_settings=True)
        opened.set()

    async def drive(pilot: Pilot[None]) -> None:
        await opened.wait()
        await driver.settle()
        if clustering:
            await driver.press("6 o")
            await driver.give_path(paths[0])
            await driver.press(CLUSTERING_KEYS[method])
        elif feature == "write":
            Path(paths[2]).unlink(missing_ok=True)
            await driver.press("S" if paths[2].endswith(".aatui") else "w")
            await driver.give_path(paths[2])
        else:
            await driver.press({"evaluate": "5", "evidence": "enter"}.get(feature, ""))
        driver.app.exit()

    tune_interpreter()
    driver = Driver(Aatui(case, opening, "training" if len(paths) > 1 else "corpus"))
    driver.app.run(headless=True, size=(80, 24), auto_pilot=drive)
    done = case.clustering.method == method if case.clustering else case.run or case.evaluation
    if driver.app.fault or not done or not Path(paths[-1]).exists():
        sys.exit(f"The app did not finish the job. {driver.app.desk.message or ''}")
    print(f"longest stall: {driver.longest * 1000:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
