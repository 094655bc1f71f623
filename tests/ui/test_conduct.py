"""Keys, outside text, faults and terminals, on made-up results."""

import random
import subprocess
import sys
import threading
import time

import pytest

from aatui.engine.corpus.document import Document
from aatui.engine.errors import Cancelled
from aatui.ui import app as app_module
from aatui.ui.triage import ORDERS, matcher
from aatui.ui.widgets.reader import _wrap
from aatui.ui.widgets.rows import Rows
from tests.ui import made_up
from tests.ui.driving import using

HOSTILE = "[/b]\x1b[2J\u202e[sic]"


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("brook", "memo"),
        ("crane", "note"),
        ("author:crane", ""),
        ("verdict:none", "pamphlet"),
        ("name:M p<70", "memo pamphlet"),
        ("p < 0.5", "note pamphlet"),
        (">70%", "letter"),
        ("none > 50", "pamphlet"),
        ("is:split", "memo note pamphlet"),
        ("is:marked", "letter"),
    ],
)
def test_filters(query, names):
    entries = made_up.case().run.entries
    found = filter(matcher(query, {entries[0].result.document}), entries)
    assert [entry.name.removesuffix(".txt") for entry in found] == names.split()


def test_the_undecided_are_least_certain_and_the_skipped_come_last():
    ordered = sorted(made_up.case().run.entries, key=ORDERS["least certain"])
    assert [entry.name[:-4] for entry in ordered] == ["note", "memo", "pamphlet", "letter", "scan"]


@pytest.mark.parametrize("width", [2, 7, 40])
def test_wrapping_loses_nothing_and_fits(width):
    from rich.cells import cell_len

    chooser = random.Random(1)
    text = "".join(chooser.choices(["a", "word", " ", " ", "\n", "\n\n", "漢字", "x" * 50], k=400))
    lines = [text[start:stop] for start, stop in _wrap(text, width)]
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert max(cell_len(line.replace("\n", " ")) for line in lines) <= width


async def test_outside_text_is_shown_literally_on_every_screen():
    authors = tuple(f"{HOSTILE}{n}" for n in range(4))
    case = made_up.case(authors, [f"{HOSTILE}{n}" for n in range(5)], f"{HOSTILE} upon us")
    steps = [["1"], ["j", "r"], ["escape", "3"], ["4"], ["r"], ["escape", "enter"], ["escape", "5"]]
    steps[-1] += ["tab", "tab"]
    steps += [["enter"], ["escape", "tab"], ["tab"], ["7"]]
    async with using(case) as user:
        for keys in steps:
            await user.press(*keys)
            assert "[/b]\ufffd[2J" in user.screen, keys
            assert "\x1b" not in user.screen and "\u202e" not in user.screen
        for opening in (["3", "/"], ["escape", "p"]):
            await user.press(*opening)
            await user.paste(HOSTILE)
            assert "[/b]\ufffd[2J\ufffd[sic]" in user.screen and "\x1b" not in user.screen


async def test_ctrl_c_cancels_a_job_and_drops_what_it_comes_back_with():
    stopped, delivered = threading.Event(), []

    def work(job):
        try:
            while True:
                job.check()
                time.sleep(0.005)
        except Cancelled:
            stopped.set()
        return "late"

    async with using(made_up.case()) as user:
        user.app.desk.jobs.start("train", "Training", work, delivered.append)
        await user.press("3", "j", wait=False)
        assert "Ctrl+C Cancel" in user.footer and "─ memo.txt" in user.screen
        await user.press("ctrl+c")
        assert stopped.wait(10) and "Cancelled." in user.screen
        await user.settle()
        assert delivered == [] and user.app.return_code is None
        await user.press("ctrl+c")
        assert "Nothing is running" in user.screen and user.app.return_code is None
        await user.pilot.press("ctrl+c")
        assert user.app.return_code == 0


async def test_a_fault_in_a_job_shows_no_text_and_keeps_the_case(monkeypatch):
    def explain(self, document, *_):
        raise ValueError("a secret")

    monkeypatch.setattr(made_up.Model, "explain", explain)
    async with using(made_up.case()) as user:
        await user.press("4")
        assert "ValueError" in user.screen and "secret" not in user.screen
        await user.press("3")
        assert "letter.txt" in user.screen


def test_a_fault_that_stops_the_screen_starts_it_again_on_the_same_case(monkeypatch, capsys):
    case, screens, run = made_up.case(), [], app_module.Aatui.run

    async def autopilot(pilot):
        await pilot.pause(0.1)
        screens.append((pilot.app.desk.case, str(pilot.app.desk.message)))
        if len(screens) == 1:
            await pilot.press("j")
            pilot.app.screen.call_later(int, "a secret")
        else:
            pilot.app.exit()

    monkeypatch.setattr(app_module, "Case", lambda *_: case)
    monkeypatch.setattr(app_module, "exit_on_hangup", lambda: None)
    monkeypatch.setattr(
        app_module.Aatui, "run", lambda app: run(app, headless=True, auto_pilot=autopilot)
    )
    options = {"settings": case.settings, "impostors": None, "columns": None, "sample": False}
    assert app_module.run(None, (), **options) == 0
    assert screens[1][0] is case and "ValueError" in screens[1][1]
    assert "secret" not in screens[1][1] + "".join(capsys.readouterr())


async def test_copying_help_and_the_palette():
    async with using(made_up.case()) as user:
        await user.press("3", "y")
        assert user.app.clipboard == (
            "unknown/letter.txt: Very likely by ashby. Chance that ashby wrote it: 97%."
        )
        await user.press("?")
        assert "By them is the chance" in user.screen and "p<60" in user.screen
        await user.press("G")
        assert "Go to a screen" in user.screen
        await user.press("escape", "ctrl+p", *"mark every", "enter")
        assert len(user.case.marked) == 5


async def test_the_footer_offers_only_what_works():
    async with using(made_up.case()) as user:
        await user.press("3")
        assert "Why" in user.footer and "Train" not in user.footer
        await user.press("/", *"nothing like it", "enter")
        assert "Why" not in user.footer and "Esc clears the filter" in user.screen


async def test_a_heat_map_cell_opens_onto_its_texts():
    async with using(made_up.case()) as user:
        await user.press("5", "tab", "tab", "enter")
        assert "By brook, given to crane" in user.screen and "2.txt" in user.screen


async def test_the_sides_differ_without_colour():
    async with using(made_up.case()) as user:
        await user.press("4")
        line = next(strip for strip in user.strips if "stood upon" in strip.text)
        styles = {segment.text: segment.style for segment in line}
        assert styles["upon"].bold and not styles["upon"].underline
        assert styles["we"].underline and not styles["we"].bold


async def test_only_the_visible_rows_of_a_long_list_are_drawn():
    case = made_up.case()
    results = [made_up.result(Document(f"{n:05}.txt", "text"), n % 4, 0.9) for n in range(3000)]
    case.run.entries[:] = made_up.entries(results)
    async with using(case) as user:
        await user.press("3")
        rows, drawn = user.app.screen.query_one(Rows), set()
        cells = rows.cells
        rows.cells = lambda entry: drawn.add(entry) or cells(entry)
        await user.press("G")
        assert "02999.txt" in user.screen and 0 < len(drawn) < 24


async def test_random_keys_and_resizes_cause_no_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faults = []
    monkeypatch.setattr(app_module.Desk, "fail", lambda _, error: faults.append(error))
    monkeypatch.setattr(app_module.Desk, "train", lambda *_, **__: None)
    keys = [*"1234567jkhlgGznN/xU", "tab", "tab", "shift+tab", "escape", "escape", "pagedown", "?"]
    chooser = random.Random(2)
    async with using(made_up.case()) as user:
        for size in [(200, 50), (30, 8), (80, 24), (151, 12), (5, 3), (80, 24)]:
            await user.pilot.resize_terminal(*size)
            for _ in range(5):
                await user.press(
                    *(k for k in chooser.choices(keys, k=8) if k not in "x5"), "escape", "escape"
                )
                assert "fault" not in user.screen
        await user.press("escape", "escape", "6")
        assert "3 authors in 12 paragraphs" in user.screen
    assert faults == []


def test_the_first_screen_needs_no_numerical_library():
    script = """
import sys
from aatui.ui.app import Aatui, Case
async def look(pilot):
    await pilot.pause()
    pilot.app.exit(type(pilot.app.screen).__name__)
print(Aatui(Case()).run(headless=True, auto_pilot=look))
print(sorted({"numpy", "scipy", "sklearn", "nltk"} & sys.modules.keys()))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["CorpusPage", "[]"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a terminal that reports a hang-up")
def test_a_dropped_connection_ends_the_process_without_a_signal():
    import os
    import pty

    near, far = pty.openpty()
    command = [sys.executable, "-m", "aatui"]
    with subprocess.Popen(
        command, stdin=far, stdout=far, stderr=far, start_new_session=True
    ) as app:
        os.close(far)
        seen = b""
        while b"Sample" not in seen:
            seen += os.read(near, 4096)
        os.close(near)
        try:
            assert app.wait(30) == 129
        finally:
            app.kill()


async def test_arrows_move_a_list_while_its_filter_is_typed():
    async with using(made_up.case()) as user:
        await user.press("3", "/", *"attributed", "down", "enter")
        assert user.case.selected.name == "unknown/memo.txt"
        await user.press("1", "j", "j", "r", "down", "enter")
        assert set(user.case.relabelled.values()) == {"crane"}
        assert "Moved 3 texts from brook to crane" in user.screen


@pytest.mark.parametrize("theme", ["terminal", "textual-light"])
async def test_no_color_leaves_every_screen_and_the_cursor_readable(monkeypatch, theme):
    monkeypatch.setenv("NO_COLOR", "1")
    async with using(made_up.case()) as user:
        user.app.theme = theme
        for keys in [*"124567", "?", "escape", "p", "escape", "3", "s"]:
            await user.press(keys)
            styles = [part.style for strip in user.strips for part in strip if part.style]
            colours = [colour for s in styles for colour in (s.color, s.bgcolor) if colour]
            assert all(colour.is_default for colour in colours), keys
        cursor = next(part for strip in user.strips for part in strip if "least" in part.text)
        assert cursor.style.reverse


async def test_a_theme_reaches_screens_seen_before_and_after_it_was_chosen():
    async with using(made_up.case()) as user:
        await user.press("3")
        before = user.app.screen.styles.background
        await user.press("1")
        user.app.theme = "textual-light"
        await user.settle()
        chosen = user.app.screen.styles.background
        assert chosen != before
        for screen in "34":
            await user.press(screen)
            assert user.app.screen.styles.background == chosen
