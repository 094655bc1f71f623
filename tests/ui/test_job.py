"""Whole jobs on the real engine, from the keyboard at 80×24."""

import csv
import hashlib
import json
import shutil

import pytest

from aatui import sample
from aatui.engine.attribution.settings import Settings
from aatui.engine.evaluation import evaluate as engine
from aatui.ui.case import Case
from tests.ui.driving import using


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(sample.ROOT, tmp_path / "case")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def digest(document):
    return hashlib.sha256(document.text.encode()).hexdigest()


def verdicts(user):
    return {entry.name: entry.result.author for entry in user.case.run.entries}


async def test_an_investigation(folder):
    before = contents(folder / "case")
    async with using() as user:
        await user.press("o", "c", "tab", "k", "tab", "enter")
        assert "4 authors, 16 texts" in user.screen and "a folder per author" in user.screen
        await user.press("u", "u", "tab", "enter")
        await user.press("t")
        assert verdicts(user)["letter.txt"] == "engineer"

        await user.press("s", "enter")
        assert "by least certain" in user.screen
        assert user.case.listed[0].name in ("note.txt", "column.txt")

        await user.press("/", *"letter", "enter", "enter")
        assert "engineer (+) leads " in user.screen
        await user.press("r", "G", "enter")
        furthest = user.case.listed[0].result.ranking.top()[-1].author
        assert f"leads {furthest} (-)" in user.screen
        await user.press("enter")
        assert "This text" in user.screen and "per 1,000 words" in user.screen

        await user.press("escape", "5")
        assert "of 16 texts" in user.screen
        await user.press("c", "G", "enter")
        assert "Methods compared" in user.screen and "delta*" in user.screen

        await user.press("3", "escape", "m", *"jjjj", "enter")
        assert "no open-set rule" in user.screen and "even a stranger's" in user.screen
        assert "tick 'closed set'" in user.screen and "--closed" not in user.screen
        assert user.case.run.training.settings.method == "ensemble"
        await user.press("c")
        assert "delta · closed set" in user.screen and "vs ensemble" in user.screen
        await user.press("m")
        assert "[x] closed set" in user.screen
        await user.press("g", "c", "enter")
        assert "ensemble · open set" in user.screen

        analyser = user.case.run.model.analyser
        await user.press("1", "/", *"engineer", "enter", "x")
        assert "predate your changes" in user.screen
        await user.press("t")
        assert user.case.run.model.authors.count("engineer") == 0
        assert user.case.run.model.analyser is analyser
        assert verdicts(user)["letter.txt"] != "engineer" and "≠" in user.screen

        model = user.case.run.model
        await user.press("p")
        await user.paste((sample.UNKNOWN / "notebook.txt").read_text(encoding="utf-8"))
        await user.press("ctrl+d")
        assert user.case.run.model is model
        assert verdicts(user)["pasted text 1"] == "clerk"
        assert "─ pasted text 1 · " in user.screen
        assert "=" not in next(line for line in user.screen.splitlines() if line.startswith(">"))

        await user.press("w", "enter")
        assert "pasted text 1" in (folder / "report.html").read_text(encoding="utf-8")
        await user.press("space", "w", "ctrl+f", "enter")
        with (folder / "report.csv").open(encoding="utf-8-sig") as file:
            assert len(list(csv.reader(file))) == 2
    assert contents(folder / "case") == before


async def test_a_saved_model_opens_with_its_settings_and_gives_the_same_scores(folder):
    async with using() as user:
        await user.press("m", "j", "enter", "s")
        await user.press("S", *"kept", "enter")
        first = [entry.result.ranking.scores.tolist() for entry in user.case.run.entries]
    async with using() as user:
        await user.press("o", *"kept.aatui", "enter")
        assert "a saved model" in user.screen
        await user.press("u", *"case/unknown", "enter")
        assert user.app.current_mode == "results"
        assert user.case.run.training.settings.method == "profile"
        assert [entry.result.ranking.scores.tolist() for entry in user.case.run.entries] == first


async def test_a_modality_is_switched_off_and_a_text_relabelled(folder):
    async with using() as user:
        await user.press("m", "j", "enter", "s")
        *kept, _ = user.case.run.model.modalities
        await user.press("1", "j", "tab", "r", *"scribe", "enter", "m")
        await user.press("tab", "G", "space", "enter")
        assert list(user.case.run.model.modalities) == kept
        assert "scribe" in user.case.run.model.authors


async def test_verdicts_are_scored_against_an_answer_key(folder):
    async with using() as user:
        await user.press("m", "j", "enter", "s")
        await user.press("5")
        await user.press("a", *str(folder / "case/answers.csv"), "enter")
        assert "6 texts scored against an answer key" in user.screen


async def test_clustering_a_document_and_a_folder(folder):
    async with using() as user:
        await user.press("6", "o", *"case/mixed/n", "tab", "enter")
        found = user.case.clustering.authors
        await user.press("+")
        assert f"{found + 1} authors in 21 paragraphs" in user.screen
        await user.press("w", "ctrl+f", "ctrl+f", "enter")
        (written,) = json.loads((folder / "clusters.json").read_text())["results"]
        assert written["authors"] == found + 1
        await user.press("o", *str(folder / "case/known"), "enter")
        assert "in 16 files" in user.screen
        assert "cosine distance" in user.screen and "clerk/flood.txt" in user.screen
        assert "wrote every file" in " ".join(user.screen.split()) and "\n#1 " in user.screen
        await user.press("w", "enter")
        assert digest(user.case.grouping.documents[0]) in (folder / "clusters.html").read_text()


@pytest.mark.parametrize(
    ("path", "cause"),
    [("missing", "missing does not exist"), ("empty", "empty"), ("one", "at least two authors")],
)
async def test_unusable_input_gets_a_sentence(folder, path, cause):
    (folder / "empty").mkdir()
    shutil.copytree(sample.KNOWN / "clerk", folder / "one/clerk")
    async with using(opening=lambda desk: desk.open(path, ["case/unknown"], train=True)) as user:
        assert cause in " ".join(user.screen.split())
        assert user.case.run is None


async def test_no_file_is_replaced_unasked_and_no_input_ever(folder):
    (folder / "old.json").write_text("precious")
    (folder / "texts.csv").write_text("text\nThe river rose in the night.\n")
    async with using() as user:
        await user.press("m", "j", "enter", "o", *"case/known", "enter")
        await user.press("u", *str(folder / "texts.csv"), "enter")
        await user.press("t")
        await user.press("w", *"old.json", "enter")
        assert "already exists" in user.screen
        await user.press("enter")
        assert (folder / "old.json").read_text() == "precious"
        await user.press(*"old.json", "enter", "j", "enter")
        assert "results" in json.loads((folder / "old.json").read_text())
        await user.press("w", *"texts.csv", "enter", "j", "enter")
        assert "one of the inputs" in user.screen
        assert (folder / "texts.csv").read_text().startswith("text\n")


async def test_the_tree_picks_a_folder(folder):
    async with using() as user:
        await user.press("o", "down", "l", "j", "enter")
        assert user.case.known_path == "case/known"


async def test_substructures_are_mined_and_exported(folder):
    import networkx as nx

    async with using(opening=lambda desk: desk.open("case/known")) as user:
        await user.press("7", "enter")
        assert "─ clerk S1 ─" in user.screen and "of the bits" in user.screen
        await user.press("w")
        assert "all 4 authors" in user.screen
        await user.press("enter")
    written = nx.read_graphml(folder / "substructures.graphml")
    assert len({author for _, author in written.nodes(data="author")}) == 4


def both(desk):
    desk.open("case/known", ["case/unknown"], train=True)


@pytest.mark.parametrize("method", ["delta", "lexical", "graph"])
async def test_no_method_runs_as_a_closed_set_unasked(folder, method):
    async with using(Case(Settings(method)), both) as user:
        assert user.case.run is None and "c Closed set" in user.footer


async def test_marked_texts_are_written_in_the_order_of_the_list(folder):
    async with using(opening=both) as user:
        await user.press("s", "G", "enter", "space", "space", "space", "w", *"m.csv", "enter")
        with (folder / "m.csv").open(encoding="utf-8-sig") as file:
            names = [row["document"] for row in csv.DictReader(file)]
        assert names == [e.result.document.name for e in user.case.listed[:3]] != sorted(names)
        assert user.case.unsaved == []
        await user.press("w", "ctrl+t")
        assert "On all 6 texts" in user.screen
        await user.press(*"all.json", "enter")
        await user.press("w", *"some.json", "enter")
        assert "selection" not in (folder / "all.json").read_text()
        assert "on only 3 of the 6 questioned texts" in (folder / "some.json").read_text()


async def test_error_rates_are_measured_once_for_reports_and_the_screen(folder, monkeypatch):
    calls, held_out = [], engine.held_out
    monkeypatch.setattr(engine, "held_out", lambda *a, **k: calls.append(1) or held_out(*a, **k))
    async with using(opening=both) as user:
        await user.press("w", "enter")
        await user.press("w", "enter")
        await user.press("5")
        await user.press("w", "enter")
        assert calls == [1] and (folder / "report-2.html").exists()
        assert digest(user.case.known[0]) in (folder / "evaluation.html").read_text()


async def test_another_corpus_says_what_it_keeps_and_what_it_lacks(folder):
    shutil.copytree(sample.KNOWN / "clerk", folder / "one/clerk")
    async with using(opening=lambda desk: desk.open("case/known", ["case/unknown"])) as user:
        await user.press("o", *str(folder / "one"), "enter")
        assert "Kept the 6 questioned texts" in user.screen
        assert "at least two authors" in user.screen


@pytest.mark.parametrize("first", ["6", "c"])
async def test_a_path_typed_on_an_empty_screen_is_a_path(folder, first):
    async with using() as user:
        await user.press(first, *str(folder / "case/mixed/newsletter.txt"), "enter")
        assert "in 21 paragraphs" in user.screen
