"""Driving the app from the keyboard, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from aatui.ui.app import Aatui
from aatui.ui.case import Case


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.case = app, pilot, app.desk.case

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips) + "\n"

    @property
    def footer(self):
        return self.screen.splitlines()[-1]

    async def press(self, *keys, wait=True):
        """All the keys are sent at once, as they arrive over a slow link."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))
        await self.settle(wait)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self, jobs=True):
        """Waits until the keys are dealt with, the jobs are done and the screen stays as it is."""
        last = None
        for _ in range(6000):
            dealt_with = asyncio.Event()
            self.app.call_later(dealt_with.set)
            await asyncio.wait_for(dealt_with.wait(), 60)
            await self.pilot.pause(0.02)
            screen = None if jobs and self.app.desk.jobs.running else self.screen.strip()
            if screen and screen == last:
                return
            last = screen
        raise AssertionError("The app never came to rest.")


@asynccontextmanager
async def using(case=None, opening=None, size=(80, 24)):
    opened = asyncio.Event()
    app = Aatui(case or Case(), lambda desk: (opening and opening(desk), opened.set()))
    async with app.run_test(size=size) as pilot:
        user = User(app, pilot)
        await asyncio.wait_for(opened.wait(), 60)
        await user.settle()
        yield user
