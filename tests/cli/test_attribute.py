import json
import shutil
from pathlib import Path

import pytest

from aatui.engine.attribution.settings import METHODS

DELTA = "--method delta --closed"
AUTHORS = {"clerk", "diarist", "engineer", "preacher"}


@pytest.mark.parametrize("method", METHODS)
def test_json_has_the_promised_fields(aatui, method):
    (result,) = aatui(
        f"attribute known unknown/notebook.txt --closed --json --method {method}"
    ).results
    assert result["document"] == "unknown/notebook.txt"
    assert (result["verdict"], result["author"]) == ("attributed", "clerk")
    assert result["ranking"][0]["author"] == "clerk"
    assert {candidate["author"] for candidate in result["ranking"]} == AUTHORS
    assert (result["probability"] is not None) == (method == "ensemble")
    votes = [modality["vote"] for modality in result["modalities"].values()]
    for candidate in result["ranking"]:
        voted = method in ("ensemble", "profile")
        assert candidate["votes"] == (votes.count(candidate["author"]) if voted else None)
    assert all(set(m["cosines"]) == AUTHORS for m in result["modalities"].values())


def test_top_cuts_the_ranking_and_the_cosines(aatui):
    whole, top = (
        aatui(f"attribute . {DELTA} --json {more}").results[0] for more in ("", "--top 2")
    )
    assert top["ranking"] == whole["ranking"][:2]
    assert list(top["modalities"]["word"]["cosines"]) == [c["author"] for c in top["ranking"]]


def test_an_empty_file_is_skipped_with_its_reason(aatui):
    Path("unknown/blank.txt").write_text("")
    run = aatui(f"attribute known {DELTA} unknown --json")
    blank = run.results[0]
    assert len(run.results) == 7
    assert (blank["verdict"], blank["author"], blank["probability"]) == ("skipped", None, None)
    assert "empty" in blank["reason"] and "blank.txt" in run.err
    assert "empty" in aatui(f"attribute known unknown {DELTA}").out


def test_many_notices_are_summarised_unless_verbose(aatui):
    for number in range(20):
        Path(f"unknown/blank{number}.txt").write_text("")
    brief = aatui(f"attribute . {DELTA} --json")
    assert brief.err.count("blank") == 5 and "15 more" in brief.err
    assert len(json.loads(brief.out)["notices"]) == 20
    assert aatui(f"attribute . {DELTA} --verbose").err.count("blank") == 20


def test_the_table_has_a_plain_line_for_each_text(aatui):
    out = aatui("attribute known unknown").out
    (row,) = (line for line in out.splitlines() if line.startswith("letter.txt"))
    assert row.split()[1:3] == ["attributed", "engineer"]
    assert "\x1b" not in out and max(map(len, out.splitlines())) <= 80


def test_evidence_adds_up_and_takes_the_rival(aatui):
    (result,) = aatui("attribute known unknown/letter.txt --rival diarist --json").results
    evidence, scores = result["evidence"], {c["author"]: c["score"] for c in result["ranking"]}
    assert (evidence["author"], evidence["rival"]) == ("engineer", "diarist")
    gap = pytest.approx(scores["engineer"] - scores["diarist"], abs=1e-4)
    assert evidence["difference"] == gap
    assert sum(evidence["modalities"].values()) == gap
    assert sum(evidence["tokens"]["weights"]) == gap
    assert "Why engineer and not" in aatui("attribute known unknown/letter.txt --explain").out


def test_a_rival_who_wins_is_set_against_the_runner_up(aatui):
    (result,) = aatui("attribute known unknown/letter.txt --rival engineer --json").results
    assert result["evidence"]["rival"] == result["ranking"][1]["author"]


def test_options_reach_the_method(aatui):
    line = "attribute known unknown/letter.txt --method profile --json"
    (result,) = aatui(f"{line} --without word,semantic --without stylistic").results
    assert set(result["modalities"]) == {"syntactic", "character", "perplexity"}
    assert aatui(f"{line} --threshold 0").results[0]["author"] == "engineer"
    assert aatui(f"{line} --threshold 2").results[0]["author"] is None


def test_pan_answers(aatui):
    answers = json.loads(aatui("attribute . --method profile --format pan").out)
    assert {"unknown-text": "letter.txt", "predicted-author": "engineer"} in answers
    assert {"unknown-text": "column.txt", "predicted-author": "<UNK>"} in answers


def test_columns_can_be_named(aatui):
    texts = [(p.parent.name, p.read_text("utf-8")) for p in Path("known").glob("*/*")]
    Path("t.jsonl").write_text("\n".join(json.dumps({"pen": a, "ink": t}) for a, t in texts))
    line = f"attribute t.jsonl unknown/letter.txt {DELTA} --json"
    assert aatui(f"{line} --author-column pen --text-column ink").results[0]["author"] == "engineer"


def test_a_saved_model_keeps_its_settings_unless_told_otherwise(aatui):
    settings = "--method profile --without word"
    assert aatui(f"train known --output m.aatui {settings} --closed").code == 0
    for saved, direct in {
        "": f"{settings} --closed",
        "--open": settings,
        "--method delta": DELTA,
    }.items():
        expected = aatui(f"attribute known unknown --json {direct}").results
        assert aatui(f"attribute m.aatui unknown --json {saved}").results == expected


def test_each_copy_of_a_known_text_is_flagged_under_the_verdicts(aatui):
    shutil.copy(min(Path("known/clerk").iterdir()), "unknown/copy.txt")
    flagged = [
        line for line in aatui("attribute known unknown").out.splitlines() if "proves" in line
    ]
    assert [line.split()[0] for line in flagged] == ["copy.txt"]
