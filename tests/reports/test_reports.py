import csv
import hashlib
import io
import json
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

import aatui
from aatui import AttributionReport, ClusterReport, Document, EvaluationReport, write_report
from aatui.engine.evaluation.result import Rate
from aatui.engine.job import Job
from aatui.reports import evaluation_sheets
from aatui.reports.csv.rows import table
from aatui.reports.display import literal
from aatui.reports.json.stream import dumps
from aatui.reports.sheets import verdict_sheet
from aatui.reports.terminal.render import render
from aatui.reports.terminal.table import Table
from aatui.reports.terminal.tree import tree_lines
from aatui.reports.wording import Sheet, chance, letter, shared_folder, spans

SAMPLE = aatui.load_corpus(Path(__file__).parents[2] / "sample_data")
ODD = '=1+1 <script>"x"</script> [/b] \x1b[31m\u202e'
ANY_TEXT = st.text(st.characters(exclude_categories=()))
BIDI = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def odd(document):
    author = document.author and ODD + document.author
    return Document(ODD + Path(document.name).name, f"{ODD} {document.text}", author)


@pytest.fixture(scope="module")
def reports():
    known, questioned = (list(map(odd, texts)) for texts in (SAMPLE.known, SAMPLE.questioned))
    model = aatui.train(known)
    results = model.attribute([*questioned, Document(ODD, "", problem=ODD)])
    notices = [aatui.Notice("kind", ODD)]
    clusterings = [
        aatui.cluster(questioned[0], authors=2, model=model),
        aatui.cluster(Document("one", "A single paragraph.")),
        aatui.cluster_documents(known, name=ODD),
    ]
    evidence = {questioned[1]: model.explain(questioned[1])}
    return {
        "attribution": AttributionReport(model, results, notices, None, evidence, explain=True),
        "cluster": ClusterReport(clusterings, notices, [(ODD, ODD)], True, known, model),
        "evaluation": EvaluationReport([aatui.evaluate(known)] * 2, notices, known),
    }


@pytest.fixture(params=["attribution", "cluster", "evaluation"])
def report(request, reports):
    return reports[request.param]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def shown(parts, width):
    console = Console(file=io.StringIO(), width=width, force_terminal=True, color_system=None)
    for part in parts:
        console.print(part, crop=False)
    return console.file.getvalue()


@settings(derandomize=True, deadline=None)
@given(ANY_TEXT)
def test_literal_text_is_inert_and_keeps_its_positions(text):
    safe = literal(text)
    assert len(safe) == len(text)
    assert not {unicodedata.category(c) for c in safe} & {"Cc", "Cs", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(c) for c in safe} & BIDI
    assert literal(text, multiline=True).replace("\n", " ") == safe


def test_literal_text_keeps_real_writing():
    assert literal("[sic] می\u200cخواهم\n你好", multiline=True) == "[sic] می\u200cخواهم\n你好"


@pytest.mark.parametrize("text", ["plain", "é😀\u202e\x9b\x7f\x1b", "\\é", "bad\udcff"])
def test_json_is_printable_ascii_and_loses_nothing(text):
    data = dumps({text: [text]})
    assert json.loads(data) == {text: [text]} and data.decode("ascii").isprintable()


def test_json_keeps_names_exactly(report, tmp_path):
    write_report(tmp_path / "r.JSON", report)
    assert json.loads((tmp_path / "r.JSON").read_bytes())["notices"][0]["message"] == ODD


def test_csv_is_rectangular_and_has_no_formula(report, tmp_path):
    write_report(tmp_path / "r.csv", report)
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert len(rows) > 7 and len(set(map(len, rows))) == 1
    cells = [cell for row in rows for cell in row]
    assert any(c.startswith("'=1+1") for c in cells) and not any(c.startswith("=") for c in cells)


def test_csv_defuses_text_and_leaves_numbers():
    row = ["-x", " @x", "\t+x", "a;=x", "a-b", -0.5]
    *_, line = table([], [row])
    assert next(csv.reader([line.decode()])) == ["'-x", "' @x", "' +x", "a;'=x", "a-b", "-0.5"]


def test_html_is_self_contained_and_keeps_text_as_text(report, tmp_path):
    write_report(tmp_path / "r.html", report)
    page = Page(tmp_path / "r.html")
    assert "script" not in page.tags and all(link.startswith("#") for link in page.links)
    assert literal(ODD) in page.text and not set(page.text) & set("\x1b\u202e")
    assert aatui.__version__ in page.text
    assert hashlib.sha256(odd(SAMPLE.known[0]).text.encode()).hexdigest() in page.text


def test_html_works_out_evidence_and_error_rates(reports, tmp_path):
    bare = replace(reports["attribution"], evidence={}, explain=False)
    write_report(tmp_path / "r.html", bare)
    text = Page(tmp_path / "r.html").text
    assert text.count("Shading points to") == 6 and "of 16 texts" in text
    assert literal(bare.results[1].document.text.strip(), multiline=True) in text


def test_html_says_when_error_rates_cannot_be_measured(tmp_path):
    model = aatui.train(SAMPLE.known[::4], aatui.Settings("delta", closed=True))
    write_report(tmp_path / "r.html", AttributionReport(model, model.attribute(SAMPLE.questioned)))
    assert "could not be measured" in Page(tmp_path / "r.html").text


def test_the_terminal_report_fits_and_is_literal(report):
    text = shown(render(report), 80)
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "[/b]" in text and not set(text) & set("\x1b\u202e")


def test_a_narrow_table_wraps_and_loses_nothing():
    sheet = Sheet("", ("Name", "N"), "<>", [("李" * 30, "12")])
    text = shown([Table(sheet)], 20)
    assert text.count("李") == 30 and max(map(cell_len, text.splitlines())) == 20


def test_the_tree_joins_the_nearest_first():
    text = SAMPLE.known[0].text
    texts = {"a": text, "far": SAMPLE.known[-1].text, "b": text + " One more line."}
    clustering = aatui.cluster_documents([Document(*pair) for pair in texts.items()], authors=1)
    lines = [line.plain for _, line in tree_lines(clustering, 14)[0]]
    assert lines == ["#1 far  ─────┐", "#1 a    ─┬───┘", "#1 b    ─┘"]
    parted = [replace(item, cluster=1 + (item.name == "far")) for item in clustering.items]
    lines = [line.plain for _, line in tree_lines(replace(clustering, items=parted), 14)[0]]
    assert lines == ["#2 far  ·····┐", "#1 a    ─┬···┘", "#1 b    ─┘"]


def test_wording():
    assert [letter(n) for n in (1, 26, 27, 703)] == ["A", "Z", "AA", "AAA"]
    assert spans([1, 2, 3, 5, 7, 8]) == "1-3, 5, 7-8"
    assert [chance(p) for p in (None, 0, 0.5, 0.996)] == ["-", "<1%", "50%", ">99%"]
    assert shared_folder(["x/ab/1", "x/ac/2"]) == "x/" and shared_folder(["x/1", "y"]) == ""


def test_a_report_needs_a_known_suffix_and_a_free_name(reports, tmp_path):
    with pytest.raises(aatui.AatuiError, match="format"):
        write_report(tmp_path / "r.pdf", reports["cluster"])
    (tmp_path / "r.csv").write_text("mine")
    with pytest.raises(aatui.AatuiError, match="exists"):
        write_report(tmp_path / "r.csv", reports["cluster"])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_csv_and_the_table_give_the_same_two_chances(tmp_path):
    model = aatui.train(SAMPLE.known)
    results = model.attribute(SAMPLE.questioned)
    report = AttributionReport(model, results)
    write_report(tmp_path / "r.csv", report)
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    sheet = verdict_sheet(results, 2, closed=False)
    assert any(result.reason for result in results)
    for result, row, cells in zip(results, rows, sheet.rows, strict=True):
        nearest, nobody = float(row["chance_nearest"]), float(row["chance_none"])
        assert nearest == pytest.approx(result.ranking.top(1)[0].probability, abs=1e-5)
        assert result.probability == pytest.approx(nearest if result.author else nobody, abs=1e-5)
        assert cells[3:5] == (chance(nearest), chance(nobody))
        assert bool(row["votes_1"]) == bool(row["vote_word"]) == (result.reason is None)
    assert "By none" not in verdict_sheet(results, 2, closed=True).headings


def test_an_evaluation_says_what_it_counts_and_reports_one_stage():
    seen = []
    evaluation = aatui.evaluate(SAMPLE.known, job=Job(seen.append))
    assert {progress.stage for progress in seen} == {"measuring error rates"}
    assert seen[0].done == 0 and seen[-1].done == seen[-1].total
    assert "16 whole texts and" in evaluation_sheets.lengths_note(evaluation)
    assert "author held out" in evaluation_sheets.summary_sheet(evaluation).note
    missed = replace(evaluation, accuracy=Rate(10, 16), wrong_names=Rate(1, 11))
    assert "1 wrong name and 5 texts given no name" in evaluation_sheets.headline(missed)
