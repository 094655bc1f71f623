import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from aatui.cli.main import main

SAMPLE = Path(__file__).parents[2] / "sample_data"


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def results(self):
        assert self.code == 0, self.err
        return json.loads(self.out)["results"]


@pytest.fixture(autouse=True)
def in_a_copy_of_the_sample(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path / "sample")
    monkeypatch.chdir(tmp_path / "sample")
    monkeypatch.setenv("AATUI_DEBUG", "1")


@pytest.fixture
def aatui(capsys):
    def run(line, *more):
        try:
            code = main([*line.split(), *more])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run
