import os
import subprocess
import sys
import time

import pytest

from aatui.engine.corpus import ahead
from aatui.engine.corpus.document import Columns
from aatui.engine.corpus.files import File, find_files
from aatui.engine.corpus.load import load_corpus
from aatui.engine.errors import AatuiError, Cancelled
from aatui.engine.job import Job

TEXT = "“It was late,” said Zoë.\r\n\r\nNobody came."
FILES = {
    "A/windows.txt": TEXT.encode("cp1252"),
    "A/wide.txt": TEXT.encode("utf-16"),
    "A/empty.txt": "",
    "B/page.html": "<p>One.</p><script>two</script>",
    "B/rows.csv": "who,words\nAnn,Some words.\nBen,Other words.\n",
    os.fsdecode(b"B/caf\xe9.txt"): TEXT,
}
COLUMNS = Columns(author="who", text="words")


@pytest.fixture
def processes(monkeypatch):
    """Makes any list of files worth two processes, and gives those that were started."""
    started, start = [], subprocess.Popen
    monkeypatch.setattr(ahead, "_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(ahead, "THREADS", 3)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    return started


def test_other_processes_read_what_this_one_reads(folder, processes):
    files = find_files(str(folder(FILES)), Job())
    requests = [ahead.Request(file, "someone", True) for file in files]
    own_streams = [ahead.Request(File(p, (p,)), None, False) for p in ("-", "/dev/stdin")]
    with ahead.read_ahead(requests + own_streams, COLUMNS) as arrived:
        assert [process.wait(60) for process in processes] == [0, 0]
        deadline = time.monotonic() + 60
        while len(arrived) < len(requests) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert arrived == {n: request.read(COLUMNS, Job()) for n, request in enumerate(requests)}


@pytest.mark.parametrize(("name", "value"), [("executable", "/missing/python"), ("path", [])])
def test_nothing_is_lost_when_they_cannot_start(folder, request, monkeypatch, name, value):
    root = folder(FILES)
    alone = load_corpus(root, columns=COLUMNS)
    request.getfixturevalue("processes")
    monkeypatch.setattr(sys, name, value)
    assert load_corpus(root, columns=COLUMNS) == alone


def test_none_outlives_a_cancelled_or_failed_job(folder, processes):
    root = folder(FILES)
    job = Job(lambda progress: job.cancel())
    with pytest.raises(Cancelled):
        load_corpus(root, columns=COLUMNS, job=job)
    with pytest.raises(AatuiError):
        load_corpus(folder({}) / "B/rows.csv", columns=Columns(author="nobody"))
    assert len(processes) == 4
    assert None not in [process.returncode for process in processes]


def test_a_few_files_start_no_process(folder, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert len(load_corpus(folder(FILES), columns=COLUMNS).known) == 6
