import json
import stat
import sys
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import aatui
from aatui import AatuiError, Document, Settings, load_model, open_known, save_model, train
from aatui.engine.attribution.settings import METHODS
from aatui.engine.storage import file, fitted, source

SAMPLE = aatui.load_corpus(Path(__file__).parents[2] / "sample_data")
IMPOSTORS = [d for d in SAMPLE.known if d.author == "preacher"]
KNOWN = [d for d in SAMPLE.known if d.author != "preacher"]


def figures(model):
    return [
        (r.verdict, r.author, r.probability, r.ranking.votes, r.ranking.top())
        for r in model.attribute(SAMPLE.questioned)
    ]


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, change(name, data))


def with_header(**changes):
    return lambda n, d: json.dumps(json.loads(d) | changes) if n == "aatui-model.json" else d


@pytest.fixture
def fits(monkeypatch):
    calls = []
    monkeypatch.setattr(source, "train", lambda *a, **k: calls.append(a) or train(*a, **k))
    return calls


@pytest.fixture(scope="module")
def delta():
    return train(KNOWN, Settings("delta", closed=True))


@pytest.fixture
def path(delta, tmp_path):
    save_model(delta, tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("method", "closed"), [(m, c) for m in METHODS for c in (True, False) if c or m != "delta"]
)
def test_every_method_comes_back_identical_without_a_refit(method, closed, tmp_path, fits):
    model = train(KNOWN, Settings(method, closed), impostors=IMPOSTORS)
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert (loaded.known, loaded.authors, loaded.notes) == (model.known, model.authors, model.notes)
    assert figures(loaded) == figures(model)
    assert not fits


@pytest.mark.parametrize(
    ("closed", "impostors", "refits"), [(True, (), 0), (False, (), 0), (False, IMPOSTORS, 1)]
)
def test_an_ensemble_serves_the_other_kind_of_set_too(closed, impostors, refits, tmp_path, fits):
    save_model(train(KNOWN, Settings(closed=closed), impostors=impostors), tmp_path / "model")
    other = Settings(closed=not closed)
    assert figures(open_known(tmp_path / "model").model(other)) == figures(train(KNOWN, other))
    assert len(fits) == refits


def test_the_kept_file_still_opens():
    model = load_model(Path(__file__).with_name("format-1.aatui"))
    assert (sorted(model.authors), model.settings.closed) == (["clerk", "engineer"], True)
    letter = next(d for d in SAMPLE.questioned if d.name.endswith("letter.txt"))
    assert model.attribute([letter])[0].author == "engineer"


def test_another_release_refits_from_the_texts(delta, path, fits, monkeypatch):
    monkeypatch.setattr(file, "engine_fingerprint", lambda: 1)
    assert figures(load_model(path)) == figures(delta)
    assert len(fits) == 1


def test_the_fingerprint_follows_code_and_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitted, "__file__", str(tmp_path / "storage" / "fitted.py"))
    (tmp_path / "text").mkdir()
    seen = set()
    for name, content in (("a.py", "1"), ("a.py", "2"), ("text/w.npz", "1"), ("text/w.npz", "2")):
        (tmp_path / name).write_text(content)
        seen.add(fitted.engine_fingerprint.__wrapped__())
    assert len(seen) == 4


def test_other_texts_or_settings_are_refitted(path, fits):
    opened = open_known(path)
    opened.model()
    assert not fits
    relabelled = [replace(d, author=d.author.upper()) for d in opened.corpus.known]
    assert "CLERK" in opened.model(known=relabelled).authors
    assert len(opened.model(Settings("profile")).modalities) == 6
    assert len(fits) == 2


def test_a_cache_cannot_name_code_to_run(delta, path, fits):
    foreign = json.dumps({"record": ["antigravity.geohash", {}]})
    rewrite(path, lambda n, d: foreign if n.startswith("cache") and n.endswith("json") else d)
    assert figures(load_model(path)) == figures(delta)
    assert fits and "antigravity" not in sys.modules


def test_a_flipped_bit_never_changes_a_result(delta, path):
    data, expected, refused = path.read_bytes(), figures(delta), 0
    places = [*range(0, len(data), len(data) // 25), *range(len(data) - 700, len(data), 23)]
    for place in places:
        path.write_bytes(data[:place] + bytes([data[place] ^ 16]) + data[place + 1 :])
        try:
            assert figures(load_model(path)) == expected
        except AatuiError:
            refused += 1
    assert 0 < refused < len(places)


@pytest.mark.parametrize("keep", [0.01, 0.5, 0.9999])
def test_a_cut_file_is_named_as_such(path, keep):
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * keep)])
    with pytest.raises(AatuiError, match="cut short"):
        open_known(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer"),
        ({"settings": {"closed": "yes"}}, "damaged"),
        ({"settings": []}, "damaged"),
        ({"settings": {"method": "os"}}, "no method called os"),
    ],
)
def test_a_header_that_is_not_ours_is_refused(path, change, message):
    rewrite(path, with_header(**change))
    with pytest.raises(AatuiError, match=message):
        load_model(path)


def test_a_foreign_file_is_refused(tmp_path):
    (tmp_path / "notes.aatui").write_text("Not a model.")
    with pytest.raises(AatuiError, match="not a model"):
        open_known(tmp_path / "notes.aatui")


def test_the_file_is_private_repeatable_and_not_overwritten(delta, path):
    before = path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with pytest.raises(AatuiError, match="exists"):
        save_model(delta, path)
    save_model(delta, path, overwrite=True)
    assert path.read_bytes() == before


def test_any_name_and_script_survives(tmp_path):
    known = [Document("a\udcff\n", "Ο ήλιος 😀 λάμπει.", "Σαπφώ"), Document("b", "你好 世界", "李")]
    save_model(train(known, Settings("delta", closed=True)), tmp_path / "model")
    assert set(load_model(tmp_path / "model").known) == set(known)


@dataclass(frozen=True)
class Part:
    value: object


@dataclass(frozen=True)
class Whole:
    parts: tuple[Part | None, ...]


def test_values_keep_their_type_and_layout():
    dense = np.arange(6, dtype=np.float32).reshape(2, 3)
    values = [dense.T, dense[:, ::2], np.zeros((0, 4)), np.float32(0.1), np.array(["a", "bc"])]
    plain = ("a", (1, float("inf")), None)
    blobs = []

    def store(array):
        blobs.append(array.tobytes())
        return len(blobs) - 1

    whole = Whole(tuple(map(Part, [*values, plain])))
    data = json.loads(json.dumps(fitted.flatten(whole, store)))
    *arrays, restored = (p.value for p in fitted.restore(data, Whole, blobs.__getitem__).parts)
    for got, value in zip(arrays, values, strict=True):
        assert type(got) is type(value) and got.dtype == value.dtype and np.array_equal(got, value)
    assert arrays[0].flags.f_contiguous
    assert restored == plain
