import sys
from pathlib import Path

import networkx as nx

from aatui import Settings, __version__
from aatui.cli.parsers import COMMANDS


def test_cluster_json_has_every_paragraph(aatui):
    (result,) = aatui("cluster mixed/newsletter.txt --authors 3 --json").results
    assert (result["document"], result["authors"]) == ("mixed/newsletter.txt", 3)
    assert len(result["paragraphs"]) == 21
    assert {paragraph["cluster"] for paragraph in result["paragraphs"]} == {1, 2, 3}


def test_one_bad_document_does_not_stop_the_rest(aatui):
    Path("blank.txt").write_text("")
    run = aatui("cluster blank.txt mixed --json")
    found = {result["document"]: result for result in run.results}
    assert len(found["mixed/newsletter.txt"]["paragraphs"]) == 21
    assert "no text" in found["blank.txt"]["reason"] and "blank.txt" in run.err


def test_clusters_are_attributed_against_known_authors(aatui):
    (result,) = aatui("cluster unknown/letter.txt --authors 1 --known known --json").results
    assert result["clusters"][0]["attribution"]["author"] == "engineer"


def test_whole_files_are_drawn_as_a_tree(aatui):
    lines = aatui("cluster --documents known --authors 4").out.splitlines()
    assert sum(".txt" in line and "─" in line for line in lines) == 16
    assert max(map(len, lines)) <= 80


def test_evaluate_compares_methods(aatui):
    line = "evaluate known --closed --method profile,delta --without semantic"
    profile, delta = aatui(f"{line} --json").results
    assert (profile["method"], delta["method"]) == ("profile", "delta")
    assert "semantic" not in profile["modalities"] and delta["accuracy"]["total"] == 16
    assert sum(map(sum, delta["confusion"]["counts"])) == 16
    assert "Methods compared" in aatui(line).out


def test_evaluate_scores_against_a_key(aatui):
    (result,) = aatui("evaluate . --answers answers.csv --closed --method delta --json").results
    assert (result["accuracy"]["count"], result["accuracy"]["total"]) == (5, 6)
    assert result["strangers_named"]["value"] == 1


def test_substructures_agree_in_every_format(aatui):
    line = "substructures known --author clerk --top 2"
    (result,) = aatui(f"{line} --json").results
    assert result["author"] == "clerk" and len(result["substructures"]) == 2
    assert result["substructures"][0]["vertices"][-1] in aatui(line).out
    assert aatui(f"{line} --output s.graphml").code == 0
    assert len(nx.read_graphml("s.graphml")) == sum(
        len(s["vertices"]) for s in result["substructures"]
    )


def test_help_and_version(aatui):
    assert aatui("--version").out == f"aatui {__version__}\n"
    for command in COMMANDS:
        assert command in aatui("--help").out
        assert f"examples:\n  aatui {command}" in aatui(f"{command} --help").out


def test_the_app_is_opened_with_a_saved_models_settings(aatui, monkeypatch):
    aatui("train known -o m.aatui --method delta --closed")
    calls = []
    monkeypatch.setattr("aatui.ui.app.run", lambda *a, **k: calls.append((a, k)) or 0)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert aatui("m.aatui unknown").code == aatui("--sample").code == 0
    (paths, options), (_, sample) = calls
    assert paths == ("m.aatui", ["unknown"]) and options["settings"] == Settings("delta", True)
    assert sample["sample"] and sample["settings"] == Settings()
