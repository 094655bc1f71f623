import json
from pathlib import Path

import pytest

DELTA = "attribute known unknown --method delta --closed"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "needs a terminal"),
        ("atribute known unknown", "did you mean 'attribute'"),
        ("--sample known", "no paths"),
        ("attribute", "KNOWN"),
        ("attribute missing unknown", "missing"),
        ("attribute known missing", "missing"),
        ("attribute known", "no questioned texts"),
        ("attribute . --method delta", "--closed"),
        ("attribute . --method best", "best"),
        ("attribute . --top 0", "--top"),
        ("attribute . --tune", "--method profile"),
        ("attribute . --method profile --threshold nan", "--threshold"),
        ("attribute . --method profile --tune --threshold 0.1", "only one"),
        ("attribute . --without colour", "colour"),
        ("attribute . --rival nobody", "nobody"),
        ("attribute . --explain --format csv", "JSON or HTML"),
        ("attribute . --output report.pdf", ".html"),
        ("attribute . --json --output report.html", "report.html"),
        ("attribute . --output missing/report.json", "missing"),
        ("attribute . --json --output known", "folder"),
        ("cluster mixed --authors 99", "too few"),
        ("cluster mixed --closed", "--known"),
        ("evaluate known unknown", "--answers"),
        ("evaluate known --method profile,best", "best"),
        ("train known", "--output"),
        ("substructures known --author nobody", "nobody"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_the_cause(aatui, line, cause):
    run = aatui(line)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_an_empty_path_is_not_the_current_folder(aatui):
    assert "empty" in aatui("attribute known", "").err


@pytest.mark.parametrize("line", [DELTA, "train known --method delta --closed"])
def test_nothing_is_overwritten_unasked(aatui, line):
    target = Path("../out.json")
    target.write_text("mine")
    run = aatui(f"{line} --output {target}")
    assert run.code == 2 and "--force" in run.err and target.read_text() == "mine"
    assert aatui(f"{line} --output {target} --force").code == 0
    assert target.read_bytes() != b"mine"


@pytest.mark.parametrize("name", ["unknown/letter.txt", "unknown/../known/clerk/ferry.txt"])
def test_an_input_is_never_overwritten(aatui, name):
    before = Path(name).read_bytes()
    assert "inputs" in aatui(f"{DELTA} --output {name} --force").err
    assert Path(name).read_bytes() == before


def test_names_cannot_drive_the_terminal(aatui):
    name = "[red]a\x1b[2J\u202e\x9b.txt"
    Path("unknown/letter.txt").rename(f"unknown/{name}")
    Path("unknown", f"blank{name}").write_text("")
    runs = [aatui(DELTA), aatui(f"{DELTA} --json"), aatui("cluster --documents unknown")]
    for run in (*runs, aatui("attribute known", f"x{name}"), aatui(DELTA, f"--{name}")):
        assert not set(run.out + run.err) & set("\x1b\u202e\x9b")
        assert "[red]a" in run.out + run.err
    assert json.loads(runs[1].out)["results"][0]["document"].startswith("unknown/[red]a")


@pytest.mark.parametrize(("error", "code"), [(KeyError("a secret"), 1), (KeyboardInterrupt(), 130)])
def test_a_fault_or_an_interruption_quotes_no_text(aatui, monkeypatch, error, code):
    def fail(*_):
        raise error

    monkeypatch.delenv("AATUI_DEBUG")
    monkeypatch.setattr("aatui.engine.attribution.model.Model.attribute", fail)
    run = aatui(DELTA)
    assert run.code == code and run.err and "secret" not in run.err
