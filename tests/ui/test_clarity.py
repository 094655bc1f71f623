"""What a screen says is what it means, at 80×24, on made-up results."""

import re
import threading
from dataclasses import replace

import numpy as np
import pytest

from aatui import sample
from aatui.engine.attribution.settings import METHODS
from aatui.engine.corpus.document import Document, Notice
from aatui.engine.errors import AatuiError, NeedsImpostors
from aatui.engine.evaluation.figures import measure
from aatui.engine.evaluation.result import Case
from aatui.ui.desk import Desk
from aatui.ui.look import fit, named
from aatui.ui.triage import entries
from tests.ui import made_up
from tests.ui.driving import using


def row(user, start):
    return next(line for line in user.screen.splitlines() if start in line).split()


async def test_each_column_of_chances_has_one_meaning():
    async with using(made_up.case()) as user:
        await user.press("3")
        assert row(user, "note.txt")[2:6] == ["undecided", "(crane)", "45%", "41%"]
        assert row(user, "pamphlet.txt")[2:6] == ["none", "(dunne)", "5%", "71%"]


async def test_a_text_that_cannot_be_judged_shows_no_votes():
    case = made_up.case()
    result = made_up.result(case.texts[0], 0, 0.2, "undecided")
    case.run.entries[:] = entries([replace(result, reason="It is too short.")])
    async with using(case) as user:
        await user.press("3")
        assert "It is too short." in user.screen and not set("•*") & set(user.screen)


async def test_quitting_asks_only_about_unsaved_work():
    async with using(made_up.case()) as user:
        await user.press("3", "space", "q")
        assert "lose 1 mark?" in user.screen
        await user.press("enter", "k", "space")
        assert user.app.return_code is None
        await user.pilot.press("q")
        assert user.app.return_code == 0
    case = made_up.case()
    case.pasted = (Document("pasted text 1", "Some words."),)
    async with using(case) as user:
        await user.press("ctrl+c", "ctrl+c")
        assert "lose 1 pasted text?" in user.screen
        await user.pilot.press("q")
        assert user.app.return_code == 0


async def test_the_dot_is_on_the_method_that_enter_uses(monkeypatch):
    monkeypatch.setattr(Desk, "train", lambda *_: None)
    async with using(made_up.case()) as user:
        await user.press("m", "j")
        assert ">• profile" in user.screen and "• ensemble" not in user.screen
        assert all(about in user.screen for about in METHODS.values())
        await user.press("tab", "j", "enter")
        assert user.case.settings.method == "profile" and not user.case.settings.closed


async def test_long_names_are_never_cut_in_the_evidence():
    authors = tuple(f"{name}-Farrand-Smith" for name in made_up.AUTHORS)
    async with using(made_up.case(authors)) as user:
        await user.press("4")
        assert "…" not in user.screen and row(user, "Weight")[-2:] == ["(+)", "(-)"]


async def test_a_large_matrix_has_tens_and_a_key():
    case, authors = made_up.case(), tuple(f"a{n:02}" for n in range(40))
    results = [made_up.result(case.known[0], n, 0.9, authors=authors) for n in range(40)]
    results[0] = made_up.result(case.known[0], 0, 0.4, "undecided", authors=authors)
    case.evaluation = measure(list(map(Case, results, authors)), authors, "", case.settings)
    async with using(case) as user:
        await user.press("5", "tab", "tab")
        lines = user.screen.splitlines()
        at = next(n for n, line in enumerate(lines) if "true ↓" in line)
        tens, units = (line[15:55] for line in lines[at - 1 : at + 1])
        assert [int(a + b) for a, b in zip(tens, units, strict=True)] == list(range(1, 41))
        assert "u undecided, + the cursor" in user.screen


async def test_the_similarity_has_a_numbered_row_for_each_paragraph_under_a_fixed_ruler():
    case = made_up.case()
    case.clustering.items = (case.clustering.items * 3)[:30]
    case.clustering.similarity = lambda size: np.ones((size, size))
    case.clustering.positions = np.zeros((30, 2))
    async with using(case) as user:
        await user.press("6", "tab", "tab")
        await user.press("G")
        assert row(user, " 29")[:3] == ["1", "3", "5"] and "\n30 B" in user.screen


async def test_tab_changes_the_cluster_view_and_enter_reads_the_text():
    async with using(made_up.case()) as user:
        await user.press("6", "enter")
        assert "Opening" not in user.screen and "Paragraph 1" in user.screen
        await user.press("escape", "tab")
        assert "Uses more" in user.screen
        await user.press("tab", "tab", "j", "j", "j")
        assert "[B4] The ferry" in user.screen


async def test_a_job_left_behind_says_how_to_see_it_and_stop_it():
    async with using(made_up.case()) as user:
        release = threading.Event()
        user.app.desk.jobs.start("train", "Training", lambda _: release.wait(30), bool)
        await user.press("2", "escape", wait=False)
        said = user.screen
        release.set()
        assert "2 shows it, Ctrl+C stops it" in said


@pytest.mark.parametrize("training", [["t"], ["m", "j", "enter"]], ids=["same", "other method"])
async def test_retraining_without_an_author_shows_what_changed(training):
    def opening(desk):
        desk.open(str(sample.ROOT / "known"), [str(sample.UNKNOWN)], train=True)

    async with using(opening=opening) as user:
        await user.press("1", "/", *"engineer", "enter", "x")
        await user.press(*training)
        await user.press("/", *"is:changed", "enter")
        assert "vs before" in user.screen
        assert row(user, "letter.txt")[-2:] == ["≠", "engineer"]


@pytest.mark.parametrize(
    ("name", "width", "cut"),
    [
        ("candidate00001", 14, "candidate00001"),
        ("candidate00001", 9, "cand…0001"),
        ("candidate00001", 1, "…"),
        ("夏目漱石と森鷗外", 9, "夏目…鷗外"),
    ],
)
def test_a_name_loses_its_middle(name, width, cut):
    assert fit(named(name), width).plain == cut


async def test_names_with_one_beginning_stay_apart_on_every_screen():
    authors = tuple(f"candidate-from-the-very-long-list-of-suspects-{n}" for n in (1, 2, 3, 4))
    case = made_up.case(authors)
    case.earlier = [case.run]
    before = entries([made_up.result(case.texts[0], 3, 0.9, authors=authors)])
    case.run.entries[:] = entries([e.result for e in case.run.entries], {"before": before})
    async with using(case) as user:
        for keys in ("1", "3", "tab G", "4 enter", "escape 5 tab tab", "tab", "tab", "7"):
            await user.press(*keys.split())
            ends = re.findall(r"\bca[a-z-]*…(\S*)", user.screen)
            assert ends and all(re.search(r"-[1-4]\)?$", end) for end in ends), user.screen


async def test_the_plot_along_the_text_explains_its_signs_while_it_has_the_keys():
    async with using(made_up.case()) as user:
        await user.press("4")
        assert "? can't tell" not in user.screen
        await user.press("tab")
        assert "* another candidate, 0 no candidate, ? can't tell" in user.screen
        assert re.search(r"·\+·.*·-·.*\n- +▀", user.screen)
        await user.press("z")
        assert "? can't tell" in user.screen
        await user.press("z", "shift+tab")
        assert "? can't tell" not in user.screen


async def test_no_screen_says_nothing_is_open_while_texts_are_being_opened():
    release = threading.Event()
    async with using() as user:
        user.app.desk.jobs.start("open known", "Opening", lambda _: release.wait(30), bool)
        for screen in "123457":
            await user.press(screen, wait=False)
            assert "Nothing is open" not in user.screen
        release.set()
        await user.settle()
        assert "Nothing is open" in user.screen


async def test_a_warning_of_copies_names_this_texts_own_match():
    case = made_up.case()
    groups = ("a.txt", "b.txt"), ("/case/known/ann/twin.txt", case.texts[0].name)
    names = (*groups[0], *groups[1])
    case.findings = (Notice("duplicate", "Some are duplicates: a.txt and b.txt.", names, groups),)
    case.selected = case.texts[0]
    async with using(case) as user:
        await user.press("3")
        assert "this text is grouped with ann/twin.txt." in user.screen


async def test_the_rankings_bars_start_at_zero():
    async with using(made_up.case()) as user:
        await user.press("3", "tab", "G")
        lines = user.screen.split("Rank Author")[1].splitlines()[1:5]
        # The scores are 0.42, 0.247, 0.073 and -0.1.
        assert [line.count("━") + line.count("╸") / 2 for line in lines] == [16, 9.5, 3, 0]


async def test_the_map_brackets_the_selected_point_and_keeps_numbers_apart():
    case = made_up.case()
    case.clustering.positions = np.array([(n % 4 / 36, n // 4 / 2) for n in range(12)])
    async with using(case) as user:
        await user.press("6", "tab", "tab", "tab")
        for label in ("A1", "A2", "A3", "B4"):
            drawn = "\n".join(user.screen.split("Map")[1].splitlines()[1:-3])
            assert drawn.count("[") == 1 and f"[{label}]" in drawn
            others = drawn.replace(f"[{label}]", "|").split()
            assert all(re.fullmatch(r"[A-Ca-c]\d+|\D+", word) for word in others), drawn
            await user.press("j")


async def test_a_refusal_names_no_option_of_the_commands():
    async with using(made_up.case()) as user:
        user.app.desk.fail(NeedsImpostors("It needs --impostors PATH, or --closed."))
        await user.settle()
        assert "It needs impostors, or 'closed set' ticked. Press m and then c." in user.screen
        user.app.desk.fail(AatuiError("notes--closed.txt does not exist."))
        await user.settle()
        assert "Error: notes--closed.txt does not exist." in user.screen
        assert "Press m" not in user.screen


async def test_a_copy_of_a_known_text_is_flagged_wherever_it_is_judged():
    case = made_up.case()
    group = (case.texts[0].name, case.known[0].name, case.known[1].name)
    async with using(case) as user:
        await user.press("4")
        assert "proves nothing" not in user.screen
        case.findings = (Notice("questioned-known", "A copy: here.", group, (group,)),)
        await user.press("j")
        assert "so its result proves nothing" in user.screen
        await user.press("n")
        assert "proves nothing" not in user.screen
        await user.press("5")
        assert "copies among known texts may flatter them" in user.screen


async def test_bars_keep_the_order_of_the_modalities():
    case = made_up.case()
    case.modalities, case.stages = made_up.MODALITIES, dict(reversed(case.stages.items()))
    async with using(case) as user:
        await user.press("2")
        bars = [line.split()[0] for line in user.screen.splitlines() if "100%" in line]
        assert tuple(bars) == made_up.MODALITIES
