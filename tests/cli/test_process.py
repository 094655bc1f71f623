"""What only a real process shows: its streams and its imports."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

AATUI = [sys.executable, "-m", "aatui"]
DELTA = ["--method", "delta", "--closed"]


def test_the_default_path_reads_stdin_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *AATUI[1:], "attribute", "known", "-", "--json"]
    done = subprocess.run(
        command, input=Path("unknown/letter.txt").read_bytes(), capture_output=True
    )
    assert json.loads(done.stdout)["results"][0]["author"] == "engineer"
    imported = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert "numpy" in imported
    assert not imported & {"rich", "textual", "sklearn", "nltk", "networkx"}


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*AATUI, "attribute", ".", *DELTA]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_stdout_gets_ascii():
    Path("known/clerk").rename("known/Σαπφώ")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [*AATUI, "cluster", "--documents", "known"]
    out = subprocess.run(command, capture_output=True, env=environment, check=True).stdout.decode(
        "ascii"
    )
    assert "\\u03a3" in out and "--+" in out


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_progress_is_drawn_on_a_terminal_and_then_cleared():
    master, slave = os.openpty()
    command = [*AATUI, "attribute", ".", *DELTA, "--json"]
    environment = os.environ | {"TERM": "xterm"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=slave, env=environment)
    os.write(slave, b"!")
    shown = b""
    while not shown.endswith(b"!"):
        shown += os.read(master, 4096)
    os.close(master)
    os.close(slave)
    assert len(json.loads(done.stdout)["results"]) == 6
    assert b"] reading" in shown and shown.endswith(b"\r\x1b[K!")
